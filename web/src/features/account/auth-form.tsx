import { type ReactNode, useState } from 'react';
import { useLocale, useTranslations } from 'use-intl';
import { useAction, useConfig, useDevice } from '../../bindings/use-device.ts';
import { hasKey, isTemporary } from '../../device/api-error.ts';
import { paths } from '../../lib/paths.ts';
import { Button } from '../../ui/button.tsx';
import { useDraft } from '../../ui/drafts.tsx';
import { Field } from '../../ui/field.tsx';
import { catchFocus } from '../../ui/focus.ts';
import { Form } from '../../ui/layout.tsx';
import { ErrorNotice } from '../../ui/notice.tsx';
import { EmailField } from './account-fields.tsx';
import { invitedSignUpSchema, signInSchema, signUpSchema } from './credentials.ts';
import { keepName, type Step } from './kept-sign-up.ts';
import { signInFirstAt } from './sign-in-first.ts';
import { suggestEmail } from './suggest-email.ts';
import { useEntranceFields } from './use-entrance-fields.ts';
import styles from './welcome.module.css';

/** Opens a pasted link, message or code. Nothing is percent-encoded, which would add digits to the code. */
function invitationPath(pasted: string): string {
  return `${paths.invitation}#${pasted.replaceAll(/[\s\u200B\u2010-\u2015]/g, '-').replaceAll(/[^\w-]/g, '_')}`;
}

interface Props {
  isNew: boolean;
  linkCode: string;
  takesFocus: boolean;
  goTo: (step: Step) => void;
}

/** Signing up and signing in. */
export function AuthForm({ isNew, linkCode, takesFocus, goTo }: Props): ReactNode {
  const t = useTranslations('account');
  const { language } = new Intl.Locale(useLocale());
  const { account } = useDevice();
  const config = useConfig();
  const [signups, setSignups] = useDraft('signups', () => config.signups);
  const [refusedCode, setRefusedCode] = useState<string>();
  const needsInvitation = isNew && signups === 'invited';
  const asksInvitation = needsInvitation && (linkCode === '' || linkCode === refusedCode);
  const newSchema = asksInvitation ? invitedSignUpSchema : signUpSchema;
  const fields = useEntranceFields(isNew ? newSchema : signInSchema);
  const suggestion = suggestEmail(fields.values.email);

  const signingUp = useAction(async ({ name, email, password, invitation: pasted }: typeof fields.values) => {
    const invitation = needsInvitation ? (asksInvitation ? pasted : linkCode) : undefined;
    keepName(email, name);
    try {
      const outcome = await account.signUp({ name, email, password, language, invitation });
      if (invitation) signInFirstAt(invitationPath(invitation));
      if (outcome === 'signed_in') keepName(email, null);
      if (outcome === 'code_needed') goTo({ kind: 'confirm', email, intro: 'signedUp' });
    } catch (error) {
      if (!isTemporary(error)) keepName(email, null);
      if (hasKey(error, 'invitation_required')) {
        // The first account may have been made since this page loaded.
        setSignups('invited');
        if (needsInvitation) setRefusedCode(linkCode);
      }
      throw error;
    }
  });

  const signingIn = useAction(async ({ email, password }: typeof fields.values) => {
    try {
      await account.signIn({ email, password });
    } catch (error) {
      if (!hasKey(error, 'email_not_confirmed')) throw error;
      goTo({ kind: 'confirm', email, intro: 'unconfirmed' });
    }
  });
  const action = isNew ? signingUp : signingIn;

  function submit(): void {
    const values = fields.check();
    if (values) action.mutate(values);
  }

  return (
    <Form key={String(isNew)} onSubmit={submit}>
      {(takesFocus || !isNew) && (
        <h2 className={styles.formTitle} tabIndex={-1} ref={takesFocus ? catchFocus : undefined}>
          {t(isNew ? 'signUp' : 'signIn')}
        </h2>
      )}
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
      {isNew && <Field label={t('name')} autoComplete="given-name" {...fields.props('name')} />}
      <EmailField {...fields.props('email')} />
      {suggestion && (
        <Button variant="quiet" onClick={() => fields.set({ email: suggestion })}>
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
        <Button variant="quiet" onClick={() => goTo({ kind: 'forgot' })}>
          {t('forgot')}
        </Button>
      )}
      {signups !== 'closed' && (
        <Button variant="quiet" onClick={() => goTo({ kind: isNew ? 'signIn' : 'signUp' })}>
          {t(isNew ? 'haveAccount' : 'needAccount')}
        </Button>
      )}
    </Form>
  );
}
