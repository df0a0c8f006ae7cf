import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { useAction, useDevice } from '../../bindings/use-device.ts';
import { hasKey } from '../../device/api-error.ts';
import { Button } from '../../ui/button.tsx';
import { useDraft } from '../../ui/drafts.tsx';
import { Field } from '../../ui/field.tsx';
import { Form } from '../../ui/layout.tsx';
import { ErrorNotice } from '../../ui/notice.tsx';
import { Section } from '../../ui/section.tsx';
import { AskAgain, CodeField } from './code-controls.tsx';
import { codeSchema } from './credentials.ts';
import { keepCodeStep, keepName, keptName, type StepOf } from './kept-sign-up.ts';
import { useEntranceFields } from './use-entrance-fields.ts';

interface Props {
  step: StepOf<'confirm'>;
  onBack: () => void;
  onSignIn: () => void;
}

export function ConfirmForm({ step: { email, intro }, onBack, onSignIn }: Props): ReactNode {
  const t = useTranslations('account');
  const back = useTranslations('common')('back');
  const { account } = useDevice();
  const fields = useEntranceFields(codeSchema);
  // No password is stored, so after a reload it is typed again.
  const [wasReloaded] = useDraft('wasReloaded', () => fields.values.password === '');
  const [wasRefused, setWasRefused] = useState(false);
  const asksPassword = wasReloaded || wasRefused;

  const confirming = useAction(async ({ code, password, name }: typeof fields.values) => {
    try {
      const outcome = await account.confirmAddress({ email, code, password, name: keptName(email) || name });
      keepCodeStep(null);
      if (outcome === 'signed_in') keepName(email, null);
    } catch (error) {
      if (hasKey(error, 'weak_password')) setWasRefused(true);
      throw error;
    }
  });

  function submit(): void {
    const values = fields.check();
    if (values) confirming.mutate(values);
    else if (!codeSchema.shape.password.safeParse(fields.values.password).success) setWasRefused(true);
  }

  function signInInstead(): void {
    keepName(email, null);
    onSignIn();
  }

  return (
    <Section title={t('confirm.title')} isStep>
      <p>{t(`confirm.${intro}`, { email })}</p>
      <Form onSubmit={submit}>
        <CodeField {...fields.props('code')} />
        {asksPassword && (
          <Field
            label={t('password')}
            hint={t('confirm.passwordHint')}
            type="password"
            autoComplete="current-password"
            {...fields.props('password')}
          />
        )}
        <ErrorNotice error={confirming.error} />
        <Button variant="primary" type="submit" disabled={confirming.isPending}>
          {t('confirm.submit')}
        </Button>
        <AskAgain ask={() => account.resendConfirmation(email)} />
        {intro === 'signedUp' && (
          <Button variant="quiet" onClick={signInInstead}>
            {t('confirm.signIn')}
          </Button>
        )}
        <Button variant="quiet" onClick={onBack}>
          {back}
        </Button>
      </Form>
    </Section>
  );
}
