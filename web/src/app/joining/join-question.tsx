import { CalendarCheck, CircleStop, Eye, EyeOff, Handshake, MapPinOff } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { useLocale, useTranslations } from 'use-intl';
import { Redirect } from 'wouter';
import { useAction, useConfig, useDevice, useSnapshot } from '../../bindings/use-device.ts';
import { hasKey, isTemporary } from '../../device/api-error.ts';
import type { Reply } from '../../device/calls.ts';
import { needsAccount } from '../../device/joining.ts';
import type { Precision } from '../../device/schemas.ts';
import { locatesMe, locatesPartner } from '../../device/who-sees.ts';
import { loadAllTexts } from '../../i18n/language-store.ts';
import { useTermsText } from '../../i18n/use-terms-text.ts';
import { paths } from '../../lib/paths.ts';
import { Button } from '../../ui/button.tsx';
import { useDraft } from '../../ui/drafts.tsx';
import { Fact, Facts } from '../../ui/facts.tsx';
import { Field } from '../../ui/field.tsx';
import { Card, Hint, Row } from '../../ui/layout.tsx';
import { ErrorNotice, Notice } from '../../ui/notice.tsx';
import { Title } from '../../ui/page.tsx';
import { EmailField, NewPasswordField } from '../../features/account/account-fields.tsx';
import { AskAgain, CodeField } from '../../features/account/code-controls.tsx';
import { confirmedSignUpSchema, nameSchema, signUpSchema } from '../../features/account/credentials.ts';
import { useFields } from '../../features/account/use-fields.ts';
import consentStyles from '../../features/consent/consent.module.css';
import { PrecisionChoice } from '../../features/consent/precision-choice.tsx';
import { SaidNo } from '../../features/consent/said-no.tsx';
import { ServerFact } from '../../features/consent/server-fact.tsx';
import { BrowserWarning } from './browser-warning.tsx';
import { signInFirst } from '../../features/account/sign-in-first.ts';

type Invitation = Reply<'peek_invitation'>;

function WhatItMeans({ invitation, isGuest }: { invitation: Invitation; isGuest: boolean }): ReactNode {
  const t = useTranslations();
  const { inviter_name: name, direction, lasting } = invitation;
  const isLocated = locatesMe(direction);
  return (
    <>
      <Facts>
        {!isLocated && <Fact icon={EyeOff}>{t('consent.theyDoNotSee', { name })}</Fact>}
        {!locatesPartner(direction) && <Fact icon={MapPinOff}>{t('consent.youDoNotSee', { name })}</Fact>}
        <Fact icon={Handshake}>{t('consent.fromTheirYes', { name })}</Fact>
        <Fact icon={CircleStop}>{t('consent.howToStop')}</Fact>
        <Fact icon={Eye}>{t('consent.logged')}</Fact>
        {lasting && isLocated && <Fact icon={CalendarCheck}>{t('consent.askedAgain')}</Fact>}
        <ServerFact isLocated={isLocated} />
      </Facts>
      <details className={consentStyles.details}>
        <summary>{t('consent.details')}</summary>
        <ul>
          <li>{t(isGuest ? 'joining.makesGuest' : 'joining.makesAccount')}</li>
          {lasting && <li>{t('consent.lastingExplained')}</li>}
          {isLocated && <li>{t('consent.pageOpen')}</li>}
          <li>{t('consent.latestOnly')}</li>
        </ul>
      </details>
    </>
  );
}

/**
 * The question for someone without an account, with the fields that its terms need.
 * Not a form: Enter in a field must not be a yes.
 */
export function JoinQuestion({ code, invitation }: { code: string; invitation: Invitation }): ReactNode {
  const t = useTranslations();
  const { language } = new Intl.Locale(useLocale());
  const { joining, account } = useDevice();
  const isClosed = useConfig().signups === 'closed';
  const hasAccount = useSnapshot(({ signIn }) => signIn !== null);
  // The account is new, so its pair can only be from this yes, even if the reply was lost.
  const madePairId = useSnapshot(({ overview }) => overview?.pairs[0]?.id);
  const { inviter_name: inviter, direction } = invitation;
  const term = useTermsText()(invitation);
  const [earlier] = useState(() => joining.draft(code));
  const [chosen, setChosen] = useDraft<Precision>(`precision ${code}`, () => earlier?.precision ?? 'exact');
  const [mailedTo, setMailedTo] = useState(earlier?.mailedTo);
  const [hasNoGuests, setHasNoGuests] = useState(false);
  const [no, setNo] = useState<{ tookYesBack: boolean }>();
  const precision = locatesMe(direction) ? chosen : null;
  const isGuest = !needsAccount(invitation) && !hasNoGuests && !mailedTo;
  const schema = isGuest ? nameSchema : mailedTo ? confirmedSignUpSchema : signUpSchema;
  const fields = useFields('joining', schema, {
    name: earlier?.name ?? '',
    email: mailedTo ?? '',
    password: '',
    code: '',
  });

  const answering = useAction(async ({ name, email, password, code: mailedCode }: typeof fields.values) => {
    const login = isGuest ? undefined : { email, password, ...(mailedTo && { mailedCode }) };
    const answer = { code, terms: invitation, name, precision, language, login };
    const outcome = await joining.sayYes(answer).catch((error) => {
      if (hasKey(error, 'anonymous_provider_disabled')) setHasNoGuests(true);
      throw error;
    });
    if (outcome === 'code_needed') {
      fields.restart({ email, code: '' });
      setMailedTo(email);
    }
    return outcome;
  });
  // For the next screen. Not at the tap, which may be offline: a browser does not ask twice for a script that failed.
  useEffect(() => void (hasAccount && loadAllTexts().catch(() => {})), [hasAccount]);
  useEffect(() => joining.leave, [joining]);

  function sayYes(): void {
    const values = fields.check();
    if (values) answering.mutate(values);
    else requestAnimationFrame(() => document.querySelector<HTMLElement>('[aria-invalid=true]')?.focus());
  }

  function changeAddress(): void {
    joining.remember({ code, precision, name: fields.values.name });
    setMailedTo(undefined);
  }

  function signIn(): void {
    joining.remember({ code, precision });
    signInFirst();
  }

  const question = t(`consent.request.${direction}`, { name: inviter, term });
  if (no) {
    return (
      <>
        <Title text={t('joining.title')} />
        <SaidNo name={inviter} tookYesBack={no.tookYesBack} />
      </>
    );
  }
  const pairId = typeof answering.data === 'object' ? answering.data.pairId : answering.isError && madePairId;
  if (pairId) return <Redirect to={paths.pair(pairId)} replace />;
  return (
    <>
      <BrowserWarning needsLocation={precision !== null} />
      <Card>
        <Title text={question} />
        {isClosed && <Notice>{t('account.signups.closed')}</Notice>}
        {/* What is changed after the tap would not be what the yes was given to. */}
        <fieldset disabled={answering.isPending}>
          {!isClosed && !mailedTo && (
            <Field label={t('account.name')} autoComplete="given-name" {...fields.props('name')} />
          )}
          {!isClosed && !isGuest && !hasAccount && (
            <>
              {mailedTo ? (
                <>
                  <p role="alert">{t('account.confirm.signedUp', { email: mailedTo })}</p>
                  <CodeField {...fields.props('code')} />
                </>
              ) : (
                <EmailField hint={hasNoGuests ? undefined : t('joining.whyAccount')} {...fields.props('email')} />
              )}
              <NewPasswordField label={t('account.password')} {...fields.props('password')} />
            </>
          )}
          {precision && <PrecisionChoice name={inviter} value={precision} onChange={setChosen} />}
        </fieldset>
        <WhatItMeans invitation={invitation} isGuest={isGuest} />
        <ErrorNotice error={answering.error} />
        {isTemporary(answering.error) && joining.hasSentYes() && <strong>{t('joining.inDoubt')}</strong>}
        <Row>
          <Button onClick={() => setNo({ tookYesBack: joining.sayNo(code) })}>{t('consent.no')}</Button>
          <Button disabled={answering.isPending} onClick={isClosed ? signIn : sayYes}>
            {t(isClosed ? 'account.signIn' : 'consent.yes')}
          </Button>
        </Row>
        {answering.isPending && <Hint>{t('exposure.sayingYes')}</Hint>}
        {!hasAccount && !isClosed && !answering.isPending && (
          <>
            {mailedTo && <AskAgain ask={() => account.resendConfirmation(mailedTo)} />}
            {mailedTo && (
              <Button variant="quiet" onClick={changeAddress}>
                {t('joining.otherAddress')}
              </Button>
            )}
            <Button variant="quiet" onClick={signIn}>
              {t('account.haveAccount')}
            </Button>
          </>
        )}
      </Card>
    </>
  );
}
