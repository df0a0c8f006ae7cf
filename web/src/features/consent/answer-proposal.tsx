import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { rpc } from '../../api/rpc.ts';
import type { Pair, Proposal } from '../../api/schemas.ts';
import { useAction } from '../../api/use-action.ts';
import { usePartnerName } from '../../i18n/use-partner-name.ts';
import { Button } from '../../ui/button.tsx';
import { Hint } from '../../ui/layout.tsx';
import { ConsentSteps } from './consent-steps.tsx';
import { MatchCode } from './match-code.tsx';
import { ProposedTerms } from './proposed-terms.tsx';

/** Whether the partner came in through my invitation, and we have never shared. Asking again does not change that. */
function useIsUncheckedGuest(pair: Pair): boolean {
  const { data: events = [] } = useQuery({
    queryKey: ['latest-events', pair.id],
    queryFn: () => rpc('list_events', { pair_id: pair.id, max_count: 200 }),
    enabled: !pair.share,
  });
  const isGuest = events.some(({ kind, actor_id }) => kind === 'paired' && actor_id === pair.partner.id);
  return isGuest && !pair.share && !events.some(({ kind }) => kind === 'accepted');
}

export function AnswerProposal({ pair, proposal }: { pair: Pair; proposal: Proposal }): ReactNode {
  const t = useTranslations('consent');
  const name = usePartnerName(pair);
  const isUncheckedGuest = useIsUncheckedGuest(pair);
  const accept = useAction('accept_share');
  const decline = useAction('decline_share');
  const unpair = useAction('unpair');

  return (
    <ConsentSteps
      name={name}
      terms={proposal}
      share={pair.share}
      startsNow
      title={t(pair.share ? 'renewalRequestTitle' : 'requestTitle', { name })}
      busy={accept.isPending || decline.isPending}
      error={accept.error ?? decline.error ?? unpair.error}
      onYes={(precision) => accept.mutate({ proposal_id: proposal.id, precision_level: precision })}
      onNo={() => decline.mutate({ proposal_id: proposal.id })}
    >
      <ProposedTerms name={name} terms={proposal} />
      {pair.share ? (
        <Hint>{t('renewalNoHint')}</Hint>
      ) : (
        <MatchCode pair={pair}>
          {isUncheckedGuest && (
            <Button disabled={unpair.isPending} onClick={() => unpair.mutate({ pair_id: pair.id })}>
              {t('notWhoIInvited')}
            </Button>
          )}
        </MatchCode>
      )}
    </ConsentSteps>
  );
}
