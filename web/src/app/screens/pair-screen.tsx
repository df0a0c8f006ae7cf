import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Redirect, useLocation, useSearchParams } from 'wouter';
import { usePendingNos } from '../../bindings/use-device.ts';
import type { Pair } from '../../device/schemas.ts';
import { pairState } from '../../device/who-sees.ts';
import { OwnPrecision } from '../../features/consent/own-precision.tsx';
import { Paused } from '../../features/consent/pause-control.tsx';
import { Propose } from '../../features/consent/propose.tsx';
import { LastReceipt } from '../../features/log/last-receipt.tsx';
import { RemovePerson } from '../../features/people/remove-person.tsx';
import { Checklist } from '../../features/sending/checklist.tsx';
import { SendingHelp } from '../../features/sending/sending-help.tsx';
import { usePartnerName } from '../../i18n/use-partner-name.ts';
import { paths } from '../../lib/paths.ts';
import { Page } from '../../ui/page.tsx';
import { LivePair } from './live-pair.tsx';
import { LogLink, OpenProposal, ProposeButton } from './pair-controls.tsx';

interface Props {
  pair: Pair;
}

function PairActions({ pair }: Props): ReactNode {
  return (
    <>
      <LogLink pair={pair} />
      <RemovePerson pair={pair} />
    </>
  );
}

/** One person: the map while a share is live, and otherwise the way to one. */
export function PairScreen({ pair }: Props): ReactNode {
  const t = useTranslations('people');
  const name = usePartnerName(pair);
  const pending = usePendingNos().haltOf(pair);
  const [search] = useSearchParams();
  const [, navigate] = useLocation();
  const { share, proposal } = pair;
  const state = pairState(pair);

  if (search.has('propose')) {
    if (proposal || pending || !pair.active) return <Redirect to={paths.pair(pair.id)} replace />;
    return (
      <Page title={name} subtitle={t(`state.${state}`)} backTo={paths.pair(pair.id)}>
        <Propose key={share?.id} pair={pair} onClose={() => navigate(paths.pair(pair.id), { replace: true })} />
      </Page>
    );
  }
  if (pending) {
    return (
      <Page title={name} subtitle={t(`pending.${pending}`)} backTo={paths.home}>
        <p>{t('pendingExplained', { name })}</p>
        <PairActions pair={pair} />
      </Page>
    );
  }
  if (share?.live) return <LivePair key={share.id} pair={pair} share={share} />;
  return (
    <Page title={name} subtitle={t(`state.${state}`)} backTo={paths.home}>
      <LastReceipt pair={pair} />
      {state === 'idle' && pair.last_answer && <p>{t(`answer.${pair.last_answer.outcome}`, { name })}</p>}
      {share && <Paused pair={pair} share={share} />}
      <OpenProposal pair={pair} />
      {state === 'waiting' && <Checklist pair={pair} hasReceived={false} />}
      {share && <SendingHelp />}
      <OwnPrecision pair={pair} />
      <ProposeButton pair={pair} />
      <PairActions pair={pair} />
    </Page>
  );
}
