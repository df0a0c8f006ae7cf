import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { Button } from '../../ui/button.tsx';
import { Form } from '../../ui/layout.tsx';
import { ErrorNotice } from '../../ui/notice.tsx';
import { NewPasswordField } from './account-fields.tsx';
import { AskAgain, CodeField } from './code-controls.tsx';
import { askRecoveryCode, createRecovery } from './codes.ts';
import { recoverySchema } from './credentials.ts';
import { useFields } from './use-fields.ts';

export function RecoveryCodeForm({ email }: { email: string }): ReactNode {
  const t = useTranslations('account');
  const fields = useFields(recoverySchema, { code: '', password: '' });
  const [recover] = useState(() => createRecovery(email));
  const recovering = useMutation({ mutationFn: recover, gcTime: 0 });

  function submit(): void {
    const values = fields.check();
    if (values) recovering.mutate(values);
  }

  return (
    <Form onSubmit={submit}>
      <CodeField {...fields.props('code')} />
      <NewPasswordField {...fields.props('password')} />
      <ErrorNotice error={recovering.error} />
      <Button variant="primary" type="submit" disabled={recovering.isPending}>
        {t('recovery.submit')}
      </Button>
      <AskAgain ask={() => askRecoveryCode(email)} />
    </Form>
  );
}
