import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { backend } from '../../api/backend.ts';
import { Button } from '../../ui/button.tsx';
import { Form } from '../../ui/layout.tsx';
import { ErrorNotice } from '../../ui/notice.tsx';
import { Section } from '../../ui/section.tsx';
import { EmailField } from './account-fields.tsx';
import { askRecoveryCode } from './codes.ts';
import { emailSchema } from './credentials.ts';
import { RecoveryCodeForm } from './recovery-code-form.tsx';
import { useFields } from './use-fields.ts';

/** A forgotten password: first the address, then the code with a new password. */
export function Recovery({ typedEmail, onBack }: { typedEmail: string; onBack: () => void }): ReactNode {
  const t = useTranslations('account');
  const back = useTranslations('common')('back');
  const { config } = backend();
  const operator = config.operator
    ? t('recovery.namedOperator', { name: config.operator })
    : t('recovery.unnamedOperator');
  const fields = useFields(emailSchema, { email: typedEmail });
  const [step, setStep] = useState<{ email: string; intro: 'mailed' | 'filed' | 'typeCode' } | null>(null);
  const asking = useMutation({
    mutationFn: askRecoveryCode,
    onSuccess: (_reply, email) => setStep({ email, intro: config.mail ? 'mailed' : 'filed' }),
  });

  function submit(): void {
    const values = fields.check();
    if (values) asking.mutate(values.email);
  }

  // Asking again would void a code that took a phone call to get.
  function skipAsking(): void {
    const values = fields.check();
    if (values) setStep({ email: values.email, intro: 'typeCode' });
  }

  if (step) {
    const { email, intro } = step;
    return (
      <Section key="code" title={t('recovery.title')} isStep>
        <p>{t(`recovery.${intro}`, { email, operator })}</p>
        <RecoveryCodeForm email={email} />
        <Button variant="quiet" onClick={() => setStep(null)}>
          {back}
        </Button>
      </Section>
    );
  }
  return (
    <Section title={t('recovery.title')} isStep>
      <p>{config.mail ? t('recovery.byMail') : t('recovery.byOperator', { operator })}</p>
      <Form onSubmit={submit}>
        <EmailField {...fields.props('email')} />
        <ErrorNotice error={asking.error} />
        <Button variant="primary" type="submit" disabled={asking.isPending}>
          {t('recovery.ask')}
        </Button>
        <Button variant="quiet" onClick={skipAsking}>
          {t('recovery.haveCode')}
        </Button>
        <Button variant="quiet" onClick={onBack}>
          {back}
        </Button>
      </Form>
    </Section>
  );
}
