import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { rpc } from '../../api/rpc.ts';
import type { Pair, Proposal } from '../../api/schemas.ts';
import { useAction } from '../../api/use-action.ts';
import { usePartnerName } from '../../i18n/use-partner-name.ts';
import { Button } from '../../ui/button.tsx';
import { ConsentSteps } from './consent-steps.tsx';
import { MatchCode } from './match-code.tsx';
import { RequestedTerms } from './requested-terms.tsx';

/** Whether the log holds only the pairing and this proposal, which an invitation of mine made. */
function useIsNewPair(pairId: string): boolean {
  const { data: latest } = useQuery({
    queryKey: ['latest-events', pairId],
    queryFn: () => rpc('list_events', { pair_id: pairId, max_count: 2 }),
  });
  return latest?.some((event) => event.kind === 'paired') ?? false;
}

/** Give it the proposal's id as its key, so that other terms start again at the first step. */
export function AnswerProposal({ pair, proposal }: { pair: Pair; proposal: Proposal }): ReactNode {
  const t = useTranslations('consent');
  const name = usePartnerName(pair);
  const isNewPair = useIsNewPair(pair.id);
  const accept = useAction('accept_share');
  const decline = useAction('decline_share');
  const unpair = useAction('unpair');

  return (
    <>
      <ConsentSteps
        name={name}
        terms={proposal}
        startsNow
        title={t('requestTitle', { name })}
        busy={accept.isPending || decline.isPending}
        error={accept.error ?? decline.error ?? unpair.error}
        onYes={(precision) => accept.mutate({ proposal_id: proposal.id, precision_level: precision })}
        onNo={() => decline.mutate({ proposal_id: proposal.id })}
      >
        <RequestedTerms name={name} terms={proposal} />
        <MatchCode pair={pair} />
      </ConsentSteps>
      {isNewPair && (
        <Button variant="quiet" onClick={() => unpair.mutate({ pair_id: pair.id })}>
          {t('notWhoIInvited')}
        </Button>
      )}
    </>
  );
}
