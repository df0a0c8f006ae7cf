import { useMutation } from '@tanstack/react-query';
import { lazy, type ReactNode, useState } from 'react';
import { useLocale, useTranslations } from 'use-intl';
import { hasKey } from '../../api/api-error.ts';
import { backend } from '../../api/backend.ts';
import { Button } from '../../ui/button.tsx';
import { Field } from '../../ui/field.tsx';
import { catchFocus } from '../../ui/focus.ts';
import { Form } from '../../ui/layout.tsx';
import { ErrorNotice } from '../../ui/notice.tsx';
import { EmailField } from './account-fields.tsx';
import { type Credentials, SIGN_UP_KEY, signIn, signUp } from './auth.ts';
import { invitedSignUpSchema, signInSchema, signUpSchema } from './credentials.ts';
import { suggestEmail } from './suggest-email.ts';
import { useFields } from './use-fields.ts';
import styles from './welcome.module.css';

const ConfirmForm = lazy(async () => ({ default: (await import('./confirm-form.tsx')).ConfirmForm }));
const Recovery = lazy(async () => ({ default: (await import('./recovery.tsx')).Recovery }));

/** Sign-up and sign-in in one form, so that switching loses nothing typed. */
export function AuthForm({ linkCode }: { linkCode: string }): ReactNode {
  const t = useTranslations('account');
  const [signups, setSignups] = useState(backend().config.signups);
  const [isNew, setIsNew] = useState(signups !== 'closed');
  const [refusedCode, setRefusedCode] = useState<string>();
  const needsInvitation = isNew && signups === 'invited';
  const asksInvitation = needsInvitation && (linkCode === '' || linkCode === refusedCode);
  const [hasForgotten, setHasForgotten] = useState(false);
  const [hasSwitched, setHasSwitched] = useState(false);
  const locale = useLocale();
  const newSchema = asksInvitation ? invitedSignUpSchema : signUpSchema;
  const fields = useFields<keyof Credentials>(isNew ? newSchema : signInSchema, {
    invitation: '',
    name: '',
    email: '',
    password: '',
  });
  const signingUp = useMutation({
    mutationKey: SIGN_UP_KEY,
    mutationFn: (credentials: Credentials) => signUp(credentials, locale),
    onError(error) {
      if (!hasKey(error, 'invitation_required')) return;
      // The first account may have been made since this page loaded.
      setSignups('invited');
      if (needsInvitation) setRefusedCode(linkCode);
    },
    gcTime: 1000,
  });
  const signingIn = useMutation({ mutationFn: signIn, gcTime: 0 });
  const action = isNew ? signingUp : signingIn;
  const suggestion = suggestEmail(fields.props('email').value);

  function submit(): void {
    const credentials = fields.check();
    if (!credentials) return;
    const invitation = asksInvitation ? credentials.invitation : linkCode;
    action.mutate({ ...credentials, invitation: needsInvitation ? invitation : undefined });
  }

  function switchForm(): void {
    setIsNew(!isNew);
    setHasSwitched(true);
  }

  if (hasForgotten) return <Recovery typedEmail={fields.props('email').value} onBack={() => setHasForgotten(false)} />;
  if (action.variables && hasKey(action.error, 'email_not_confirmed'))
    return <ConfirmForm email={action.variables.email} password={action.variables.password} onBack={action.reset} />;
  return (
    <Form key={String(isNew)} onSubmit={submit}>
      <h2 className={styles.formTitle} tabIndex={-1} ref={hasSwitched ? catchFocus : undefined}>
        {t(isNew ? 'signUp' : 'signIn')}
      </h2>
      {signups === 'closed' && <p>{t('signups.closed')}</p>}
      {asksInvitation && (
        <>
          <p>{t('signups.invited')}</p>
          <Field
            label={t('signups.invitation')}
            autoComplete="off"
            autoCapitalize="none"
            spellCheck={false}
            {...fields.props('invitation')}
          />
        </>
      )}
      {isNew && <Field label={t('name')} hint={t('nameHint')} autoComplete="given-name" {...fields.props('name')} />}
      <EmailField {...fields.props('email')} />
      {suggestion && (
        <Button variant="quiet" onClick={() => fields.set('email', suggestion)}>
          {t('didYouMean', { email: suggestion })}
        </Button>
      )}
      <Field
        label={t('password')}
        hint={isNew ? t('passwordHint') : undefined}
        type="password"
        autoComplete={isNew ? 'new-password' : 'current-password'}
        {...fields.props('password')}
      />
      <ErrorNotice error={action.error} />
      <Button variant="primary" type="submit" disabled={action.isPending}>
        {t(isNew ? 'signUp' : 'signIn')}
      </Button>
      {!isNew && (
        <Button variant="quiet" onClick={() => setHasForgotten(true)}>
          {t('forgot')}
        </Button>
      )}
      {signups !== 'closed' && (
        <Button variant="quiet" onClick={switchForm}>
          {t(isNew ? 'haveAccount' : 'needAccount')}
        </Button>
      )}
    </Form>
  );
}
