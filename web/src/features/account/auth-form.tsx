import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { Button } from '../../ui/button.tsx';
import { Field } from '../../ui/field.tsx';
import { Form } from '../../ui/layout.tsx';
import { ErrorNotice } from '../../ui/notice.tsx';
import { SIGN_UP_KEY, signIn, signUp } from './auth.ts';
import { signInSchema, signUpSchema } from './credentials.ts';
import { suggestEmail } from './suggest-email.ts';
import { useFields } from './use-fields.ts';

/** Sign-up and sign-in in one form, so that switching loses nothing typed. */
export function AuthForm(): ReactNode {
  const t = useTranslations('account');
  const [isNew, setIsNew] = useState(true);
  const fields = useFields<'name' | 'email' | 'password'>(isNew ? signUpSchema : signInSchema, {
    name: '',
    email: '',
    password: '',
  });
  const signingUp = useMutation({ mutationKey: SIGN_UP_KEY, mutationFn: signUp, gcTime: 1000 });
  const signingIn = useMutation({ mutationFn: signIn, gcTime: 0 });
  const action = isNew ? signingUp : signingIn;
  const suggestion = suggestEmail(fields.props('email').value);

  function submit(): void {
    const credentials = fields.check();
    if (credentials) action.mutate(credentials);
  }

  return (
    <Form onSubmit={submit}>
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
      <Button variant="quiet" onClick={() => setIsNew(!isNew)}>
        {t(isNew ? 'haveAccount' : 'needAccount')}
      </Button>
    </Form>
  );
}
