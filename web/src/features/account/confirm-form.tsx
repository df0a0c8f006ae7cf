import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Button } from '../../ui/button.tsx';
import { Form } from '../../ui/layout.tsx';
import { ErrorNotice } from '../../ui/notice.tsx';
import { Section } from '../../ui/section.tsx';
import { SIGN_UP_KEY } from './auth.ts';
import { AskAgain, CodeField } from './code-controls.tsx';
import { confirmAddress, resendConfirmation } from './codes.ts';
import { codeSchema } from './credentials.ts';
import { useFields } from './use-fields.ts';

interface Props {
  email: string;
  password: string;
  onBack: () => void;
}

export function ConfirmForm({ email, password, onBack }: Props): ReactNode {
  const t = useTranslations();
  const fields = useFields(codeSchema, { code: '' });
  const confirming = useMutation({
    mutationKey: SIGN_UP_KEY,
    mutationFn: (code: string) => confirmAddress(email, password, code),
    gcTime: 1000,
  });

  function submit(): void {
    const values = fields.check();
    if (values) confirming.mutate(values.code);
  }

  return (
    <Section title={t('account.confirm.title')} isStep>
      <p>{t('account.confirm.intro', { email })}</p>
      <Form onSubmit={submit}>
        <CodeField {...fields.props('code')} />
        <ErrorNotice error={confirming.error} />
        <Button variant="primary" type="submit" disabled={confirming.isPending}>
          {t('account.confirm.submit')}
        </Button>
        <AskAgain ask={() => resendConfirmation(email)} />
        <Button variant="quiet" onClick={onBack}>
          {t('common.back')}
        </Button>
      </Form>
    </Section>
  );
}
