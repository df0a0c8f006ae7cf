import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useLocation } from 'wouter';
import { useAction, useDevice } from '../../bindings/use-device.ts';
import type { Pair, Precision, Proposal } from '../../device/schemas.ts';
import { isOwnOffer } from '../../device/who-sees.ts';
import { usePartnerName } from '../../i18n/use-partner-name.ts';
import { paths } from '../../lib/paths.ts';
import { Button } from '../../ui/button.tsx';
import { Hint } from '../../ui/layout.tsx';
import { ConsentSteps } from './consent-steps.tsx';
import { MatchCode } from './match-code.tsx';
import { ProposedTerms } from './proposed-terms.tsx';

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

export function AnswerProposal({ pair, proposal }: { pair: Pair; proposal: Proposal }): ReactNode {
  const t = useTranslations('consent');
  const name = usePartnerName(pair);
  const isUncheckedGuest = useIsUncheckedGuest(pair);
  const device = useDevice();
  const [, navigate] = useLocation();
  const accept = useAction((precision: Precision | null) => device.accept(pair.id, proposal.id, precision));
  const isMyOffer = isOwnOffer(proposal);

  function remove(): void {
    device.forget(pair.id, false);
    navigate(paths.home, { replace: true });
  }

  return (
    <ConsentSteps
      name={name}
      terms={proposal}
      share={pair.share}
      startsNow
      title={t(isMyOffer ? 'offerTitle' : pair.share ? 'renewalRequestTitle' : 'requestTitle', { name })}
      busy={accept.isPending}
      error={accept.error}
      onYes={accept.mutate}
      onNo={() => device.decline(pair.id, proposal.id)}
    >
      <ProposedTerms name={name} terms={proposal} isMyOffer={isMyOffer} />
      {pair.share ? (
        <Hint>{t('renewalNoHint')}</Hint>
      ) : (
        <MatchCode pair={pair}>{isUncheckedGuest && <Button onClick={remove}>{t('notWhoIInvited')}</Button>}</MatchCode>
      )}
    </ConsentSteps>
  );
}
