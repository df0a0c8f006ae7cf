import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useLocation } from 'wouter';
import { useHistoryState } from 'wouter/use-browser-location';
import { useAction, useDevice } from '../../bindings/use-device.ts';
import type { Pair, Precision, Proposal } from '../../device/schemas.ts';
import { isOwnOffer } from '../../device/who-sees.ts';
import { usePartnerName } from '../../i18n/use-partner-name.ts';
import { useTermsText } from '../../i18n/use-terms-text.ts';
import { paths } from '../../lib/paths.ts';
import { useIsNew } from '../../lib/use-is-new.ts';
import { Button } from '../../ui/button.tsx';
import { Hint } from '../../ui/layout.tsx';
import { MatchCode } from './match-code.tsx';
import { Question } from './question.tsx';

/** Whether the partner came in through my invitation, and we have never shared. Asking again does not change that. */
function useIsUnchecked(pair: Pair): boolean {
  const device = useDevice();
  const { data: events = [] } = useQuery({
    queryKey: ['latest-events', pair.id],
    queryFn: () => device.call('list_events', { pair_id: pair.id, max_count: 200 }),
    enabled: !pair.has_shared,
  });
  if (pair.has_shared) return false;
  return (
    pair.proposal?.invited === true ||
    events.some(({ kind, actor_id }) => kind === 'paired' && actor_id === pair.partner.id)
  );
}

interface Props {
  pair: Pair;
  proposal: Proposal;
  /** It has taken the place of another question on this screen. */
  isChanged: boolean;
}

export function AnswerProposal({ pair, proposal, isChanged }: Props): ReactNode {
  const t = useTranslations('consent');
  const name = usePartnerName(pair);
  const isUnchecked = useIsUnchecked(pair);
  const guestText = useTranslations('invitations')('isGuest');
  const device = useDevice();
  const [, navigate] = useLocation();
  const accept = useAction((precision: Precision | null) => device.accept(pair.id, proposal, precision));
  const termsText = useTermsText();
  // Set by the link's screen, when this question takes its place.
  const hasJustCome = useHistoryState<{ hasJustCome?: boolean } | null>()?.hasJustCome === true;
  const isNew = useIsNew(proposal.id, isChanged || hasJustCome);

  function block(): void {
    device.forget(pair.id, true);
    navigate(paths.home, { replace: true });
  }

  return (
    <Question
      name={name}
      terms={proposal}
      share={pair.share}
      usual={pair.last_share?.my_precision}
      startsNow
      title={isOwnOffer(proposal) ? t('myOffer', { name, term: termsText(proposal) }) : undefined}
      busy={accept.isPending || isNew}
      error={accept.error}
      onYes={accept.mutate}
      onNo={() => device.decline(pair.id, proposal.id)}
    >
      {isChanged && <strong role="alert">{t('changed')}</strong>}
      {pair.share && <Hint>{t('renewalNoHint')}</Hint>}
      {!pair.has_shared && (
        <MatchCode pair={pair}>
          {pair.partner.guest && <Hint>{guestText}</Hint>}
          {isUnchecked && (
            <Button disabled={isNew} onClick={block}>
              {t('notWhoIInvited')}
            </Button>
          )}
        </MatchCode>
      )}
    </Question>
  );
}
