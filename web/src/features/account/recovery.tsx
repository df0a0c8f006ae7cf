import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useAction, useConfig, useDevice } from '../../bindings/use-device.ts';
import { Button } from '../../ui/button.tsx';
import { Form } from '../../ui/layout.tsx';
import { ErrorNotice } from '../../ui/notice.tsx';
import { Section } from '../../ui/section.tsx';
import { EmailField, NewPasswordField } from './account-fields.tsx';
import { AskAgain, CodeField } from './code-controls.tsx';
import { codeSchema, emailSchema } from './credentials.ts';
import { keepCodeStep, type StepOf } from './kept-sign-up.ts';
import { useEntranceFields } from './use-entrance-fields.ts';
import { useFields } from './use-fields.ts';

type CodeStep = StepOf<'recover'>;

function useOperator(): string {
  const t = useTranslations('account.recovery');
  const { operator } = useConfig();
  return operator ? t('namedOperator', { name: operator }) : t('unnamedOperator');
}

/** A forgotten password, step one: the address. */
export function AskRecovery({ onAsked, onBack }: { onAsked: (step: CodeStep) => void; onBack: () => void }): ReactNode {
  const t = useTranslations('account.recovery');
  const back = useTranslations('common')('back');
  const { account } = useDevice();
  const { mail } = useConfig();
  const operator = useOperator();
  const fields = useEntranceFields(emailSchema);
  const asking = useAction(async (email: string) => {
    await account.askRecoveryCode(email);
    onAsked({ kind: 'recover', email, intro: mail ? 'mailed' : 'filed' });
  });

  function submit(): void {
    const values = fields.check();
    if (values) asking.mutate(values.email);
  }

  // Asking again would void a code that took a phone call to get.
  function skipAsking(): void {
    const values = fields.check();
    if (values) onAsked({ kind: 'recover', email: values.email, intro: 'typeCode' });
  }

  return (
    <Section title={t('title')} isStep>
      <p>{mail ? t('byMail') : t('byOperator', { operator })}</p>
      <Form onSubmit={submit}>
        <EmailField {...fields.props('email')} />
        <ErrorNotice error={asking.error} />
        <Button variant="primary" type="submit" disabled={asking.isPending}>
          {t('ask')}
        </Button>
        <Button variant="quiet" onClick={skipAsking}>
          {t('haveCode')}
        </Button>
        <Button variant="quiet" onClick={onBack}>
          {back}
        </Button>
      </Form>
    </Section>
  );
}

/** Step two: the code, with a new password. */
export function FinishRecovery({ step: { email, intro }, onBack }: { step: CodeStep; onBack: () => void }): ReactNode {
  const t = useTranslations('account.recovery');
  const back = useTranslations('common')('back');
  const { account } = useDevice();
  const operator = useOperator();
  const fields = useFields('recovery', codeSchema, { code: '', password: '' });
  // Puts the address back in step one after a reload, before leaving this step forgets it.
  useEntranceFields(emailSchema);
  const recovering = useAction(async ({ code, password }: typeof fields.values) => {
    await account.recover({ email, code, password });
    keepCodeStep(null);
  });

  function submit(): void {
    const values = fields.check();
    if (values) recovering.mutate(values);
  }

  return (
    <Section title={t('title')} isStep>
      <p>{t(intro, { email, operator })}</p>
      <Form onSubmit={submit}>
        {/* Tells a password manager which account this is. */}
        <input hidden readOnly autoComplete="username" value={email} />
        <CodeField {...fields.props('code')} />
        <NewPasswordField {...fields.props('password')} />
        <ErrorNotice error={recovering.error} />
        <Button variant="primary" type="submit" disabled={recovering.isPending}>
          {t('submit')}
        </Button>
        <AskAgain ask={() => account.askRecoveryCode(email)} />
        <Button variant="quiet" onClick={onBack}>
          {back}
        </Button>
      </Form>
    </Section>
  );
}
