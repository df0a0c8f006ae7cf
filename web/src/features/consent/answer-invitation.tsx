import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { Redirect } from 'wouter';
import type { Reply } from '../../api/functions.ts';
import { useOverview } from '../../api/overview.ts';
import { useAction } from '../../api/use-action.ts';
import { paths } from '../../lib/paths.ts';
import { ButtonLink } from '../../ui/button.tsx';
import { catchFocus } from '../../ui/focus.ts';
import { Card, Hint } from '../../ui/layout.tsx';
import { ConsentSteps } from './consent-steps.tsx';
import { ProposedTerms } from './proposed-terms.tsx';

export function AnswerInvitation({ code, preview }: { code: string; preview: Reply<'preview_invitation'> }): ReactNode {
  const t = useTranslations();
  const name = preview.inviter_name;
  const share = useOverview().pairs.find(({ id }) => id === preview.pair_id)?.share;
  const redeem = useAction('redeem_invitation');
  const [saidNo, setSaidNo] = useState(false);

  if (redeem.data) return <Redirect to={paths.pair(redeem.data.pair_id)} replace />;
  if (saidNo) {
    return (
      <Card>
        <h2 tabIndex={-1} ref={catchFocus}>
          {t('consent.saidNoTitle')}
        </h2>
        <p>{t('consent.saidNo', { name })}</p>
        <ButtonLink href={paths.home}>{t('common.home')}</ButtonLink>
      </Card>
    );
  }
  return (
    <ConsentSteps
      name={name}
      terms={preview}
      share={share}
      startsNow={false}
      title={t(share ? 'consent.renewalRequestTitle' : 'consent.requestTitle', { name })}
      busy={redeem.isPending}
      error={redeem.error}
      onYes={(precision) => redeem.mutate({ code, precision_level: precision })}
      onNo={() => setSaidNo(true)}
    >
      <ProposedTerms name={name} terms={preview} />
      {share && <Hint>{t('consent.renewalNoHint')}</Hint>}
    </ConsentSteps>
  );
}
