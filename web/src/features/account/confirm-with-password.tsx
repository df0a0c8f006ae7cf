import { type ReactNode, useId } from 'react';
import { useTranslations } from 'use-intl';
import { hasKey } from '../../device/api-error.ts';
import { Field } from '../../ui/field.tsx';
import { Form } from '../../ui/layout.tsx';
import { ErrorNotice } from '../../ui/notice.tsx';
import { passwordSchema } from './credentials.ts';
import { useFields } from './use-fields.ts';

interface Props {
  /** The action's last attempt. Its variable is the password it was given, or null. */
  attempt: { error: Error | null; variables: string | null | undefined; mutate: (password: string | null) => void };
  /** The form's buttons. */
  children: ReactNode;
}

/** For an action that needs a recent sign-in: tries it as it is, and asks for the password when the server says so. */
export function ConfirmWithPassword({ attempt, children }: Props): ReactNode {
  const t = useTranslations('account');
  // A key of its own each time: a password that came back by itself would prove nothing.
  const fields = useFields(useId(), passwordSchema, { password: '' });
  const wasTooOld = attempt.variables === null && hasKey(attempt.error, 'recent_sign_in_required');
  const needsPassword = wasTooOld || typeof attempt.variables === 'string';

  function submit(): void {
    const password = needsPassword ? fields.check()?.password : null;
    if (password !== undefined) attempt.mutate(password);
  }

  return (
    <Form onSubmit={submit}>
      {needsPassword && (
        <Field
          label={t('password')}
          hint={t('proveIt')}
          type="password"
          autoComplete="current-password"
          {...fields.props('password')}
        />
      )}
      {!wasTooOld && <ErrorNotice error={attempt.error} />}
      {children}
    </Form>
  );
}
