import { useMutation } from '@tanstack/react-query';
import { lazy, type ReactNode, useState } from 'react';
import { useLocale, useTranslations } from 'use-intl';
import { hasKey } from '../../api/api-error.ts';
import { Button } from '../../ui/button.tsx';
import { Field } from '../../ui/field.tsx';
import { catchFocus } from '../../ui/focus.ts';
import { Form } from '../../ui/layout.tsx';
import { ErrorNotice } from '../../ui/notice.tsx';
import { type Credentials, SIGN_UP_KEY, signIn, signUp } from './auth.ts';
import { signInSchema, signUpSchema } from './credentials.ts';
import { suggestEmail } from './suggest-email.ts';
import { useFields } from './use-fields.ts';
import styles from './welcome.module.css';

const ConfirmForm = lazy(async () => ({ default: (await import('./confirm-form.tsx')).ConfirmForm }));
const Recovery = lazy(async () => ({ default: (await import('./recovery.tsx')).Recovery }));

/** Sign-up and sign-in in one form, so that switching loses nothing typed. */
export function AuthForm(): ReactNode {
  const t = useTranslations('account');
  const [isNew, setIsNew] = useState(true);
  const [hasForgotten, setHasForgotten] = useState(false);
  const [hasSwitched, setHasSwitched] = useState(false);
  const locale = useLocale();
  const fields = useFields<'name' | 'email' | 'password'>(isNew ? signUpSchema : signInSchema, {
    name: '',
    email: '',
    password: '',
  });
  const signingUp = useMutation({
    mutationKey: SIGN_UP_KEY,
    mutationFn: (credentials: Credentials) => signUp(credentials, locale),
    gcTime: 1000,
  });
  const signingIn = useMutation({ mutationFn: signIn, gcTime: 0 });
  const action = isNew ? signingUp : signingIn;
  const suggestion = suggestEmail(fields.props('email').value);

  function submit(): void {
    const credentials = fields.check();
    if (credentials) action.mutate(credentials);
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
      {isNew && <Field label={t('name')} hint={t('nameHint')} autoComplete="given-name" {...fields.props('name')} />}
      <Field
        label={t('email')}
        inputMode="email"
        autoComplete="email"
        autoCapitalize="none"
        spellCheck={false}
        {...fields.props('email')}
      />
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
      <Button variant="quiet" onClick={switchForm}>
        {t(isNew ? 'haveAccount' : 'needAccount')}
      </Button>
    </Form>
  );
}
