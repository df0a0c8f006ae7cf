import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Redirect, useLocation, useSearchParams } from 'wouter';
import type { Pair } from '../../api/schemas.ts';
import { useStops } from '../../api/stop/use-stops.ts';
import { OwnPrecision } from '../../features/consent/own-precision.tsx';
import { Paused } from '../../features/consent/pause-control.tsx';
import { Propose } from '../../features/consent/propose.tsx';
import { LastReceipt } from '../../features/log/last-receipt.tsx';
import { RemovePerson } from '../../features/people/remove-person.tsx';
import { Checklist } from '../../features/sending/checklist.tsx';
import { SendingHelp } from '../../features/sending/sending-help.tsx';
import { usePartnerName } from '../../i18n/use-partner-name.ts';
import { paths } from '../../lib/paths.ts';
import { pairState } from '../../lib/who-sees.ts';
import { Row } from '../../ui/layout.tsx';
import { Page } from '../../ui/page.tsx';
import { LivePair } from './live-pair.tsx';
import { LogLink, OpenProposal, ProposeButton } from './pair-controls.tsx';

interface Props {
  pair: Pair;
}

function PairActions({ pair }: Props): ReactNode {
  return (
    <Row>
      <LogLink pair={pair} />
      {pair.active && <RemovePerson pair={pair} />}
    </Row>
  );
}

/** One person: the map while a share is live, and otherwise the way to one. */
export function PairScreen({ pair }: Props): ReactNode {
  const t = useTranslations('people');
  const name = usePartnerName(pair);
  const pending = useStops().pendingFor(pair);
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
