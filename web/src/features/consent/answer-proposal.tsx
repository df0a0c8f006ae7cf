import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useLocation } from 'wouter';
import { useAction, useDevice } from '../../bindings/use-device.ts';
import type { Pair, Precision, Proposal } from '../../device/schemas.ts';
import { isOwnOffer } from '../../device/who-sees.ts';
import { usePartnerName } from '../../i18n/use-partner-name.ts';
import { useTermsText } from '../../i18n/use-terms-text.ts';
import { paths } from '../../lib/paths.ts';
import { useIsOverdue } from '../../lib/use-is-overdue.ts';
import { Button } from '../../ui/button.tsx';
import { Hint } from '../../ui/layout.tsx';
import { MatchCode } from './match-code.tsx';
import { Question } from './question.tsx';

/** A finger may be on its way to the Yes of the earlier question. */
const CHANGE_NOTICED_MS = 2000;

/** Whether the partner came in through my invitation, and we have never shared. Asking again does not change that. */
function useIsUncheckedGuest(pair: Pair): boolean {
  const device = useDevice();
  const { data: events = [] } = useQuery({
    queryKey: ['latest-events', pair.id],
    queryFn: () => device.call('list_events', { pair_id: pair.id, max_count: 200 }),
    enabled: !pair.has_shared,
  });
  return !pair.has_shared && events.some(({ kind, actor_id }) => kind === 'paired' && actor_id === pair.partner.id);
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
  const isUncheckedGuest = useIsUncheckedGuest(pair);
  const device = useDevice();
  const [, navigate] = useLocation();
  const accept = useAction((precision: Precision | null) =>
    device.accept(pair.id, proposal.id, precision, proposal.lasting),
  );
  const termsText = useTermsText();
  const isNoticed = useIsOverdue(isChanged, CHANGE_NOTICED_MS);

  function remove(): void {
    device.forget(pair.id, false);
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
      busy={accept.isPending || (isChanged && !isNoticed)}
      error={accept.error}
      onYes={accept.mutate}
      onNo={() => device.decline(pair.id, proposal.id)}
    >
      {isChanged && <strong role="alert">{t('changed')}</strong>}
      {pair.share && <Hint>{t('renewalNoHint')}</Hint>}
      {!pair.has_shared && (
        <MatchCode pair={pair}>{isUncheckedGuest && <Button onClick={remove}>{t('notWhoIInvited')}</Button>}</MatchCode>
      )}
    </Question>
  );
}
