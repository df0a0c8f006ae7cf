import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Button } from '../../ui/button.tsx';
import { Field } from '../../ui/field.tsx';
import { Form } from '../../ui/layout.tsx';
import { ErrorNotice } from '../../ui/notice.tsx';
import { Done } from '../../ui/section.tsx';
import { NewPasswordField } from './account-fields.tsx';
import { passwordChangeSchema } from './credentials.ts';
import { changePassword } from './own-account.ts';
import { useEmail } from './use-email.ts';
import { useFields } from './use-fields.ts';

export function PasswordForm(): ReactNode {
  const t = useTranslations('account');
  const email = useEmail();
  const fields = useFields(passwordChangeSchema, { current: '', password: '' });
  const changing = useMutation({ mutationFn: changePassword, gcTime: 0 });

  function submit(): void {
    const values = fields.check();
    if (values) changing.mutate(values);
  }

  if (changing.isSuccess) return <Done>{t('passwordChange.done')}</Done>;
  return (
    <Form onSubmit={submit}>
      {/* Tells a password manager which account this is. */}
      <input hidden readOnly autoComplete="username" value={email ?? ''} />
      <Field
        label={t('passwordChange.current')}
        type="password"
        autoComplete="current-password"
        {...fields.props('current')}
      />
      <NewPasswordField {...fields.props('password')} />
      <ErrorNotice error={changing.error} />
      <Button type="submit" disabled={changing.isPending}>
        {t('passwordChange.submit')}
      </Button>
    </Form>
  );
}
