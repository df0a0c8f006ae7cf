import { ScrollText, TimerReset } from 'lucide-react';
import { lazy, type ReactNode, Suspense } from 'react';
import { useTranslations } from 'use-intl';
import { Redirect, useLocation, useSearchParams } from 'wouter';
import type { Pair } from '../../api/schemas.ts';
import { useStops } from '../../api/stops.ts';
import { AnswerProposal } from '../../features/consent/answer-proposal.tsx';
import { OwnPrecision } from '../../features/consent/own-precision.tsx';
import { OwnProposal } from '../../features/consent/own-proposal.tsx';
import { PauseButton, Paused } from '../../features/consent/pause-control.tsx';
import { Propose } from '../../features/consent/propose.tsx';
import { LastReceipt } from '../../features/log/last-receipt.tsx';
import { useLook } from '../../features/map/use-look.ts';
import { Whereabouts } from '../../features/map/whereabouts.tsx';
import { RemovePerson } from '../../features/people/remove-person.tsx';
import { Checklist } from '../../features/sending/checklist.tsx';
import { useSending } from '../../features/sending/sending-context.ts';
import { SendingHelp } from '../../features/sending/sending-help.tsx';
import { usePartnerName } from '../../i18n/use-partner-name.ts';
import { paths } from '../../lib/paths.ts';
import { pairState } from '../../lib/who-sees.ts';
import { Button, ButtonLink } from '../../ui/button.tsx';
import { Row } from '../../ui/layout.tsx';
import { Loading } from '../../ui/notice.tsx';
import { MapPage } from '../../ui/map-page.tsx';
import { Page } from '../../ui/page.tsx';

const PairMap = lazy(async () => ({
  default: (await import('../../features/map/pair-map.tsx')).PairMap,
}));

interface Props {
  pair: Pair;
}

function OpenProposal({ pair }: Props): ReactNode {
  const { proposal } = pair;
  if (!proposal) return null;
  return proposal.by_me ? (
    <OwnProposal pair={pair} proposal={proposal} />
  ) : (
    <AnswerProposal key={proposal.id} pair={pair} proposal={proposal} />
  );
}

function ProposeButton({ pair }: Props): ReactNode {
  const t = useTranslations('consent');
  const [, navigate] = useLocation();
  if (!pair.active || pair.proposal) return null;
  return (
    <Button
      variant={pair.share ? 'secondary' : 'primary'}
      onClick={() => navigate(paths.propose(pair.id), { replace: true })}
    >
      {pair.share && <TimerReset />}
      {t(pair.share ? 'renew' : 'ask')}
    </Button>
  );
}

function PairActions({ pair }: Props): ReactNode {
  const t = useTranslations('log');
  return (
    <Row>
      <ButtonLink variant="quiet" href={paths.log(pair.id)}>
        <ScrollText />
        {t('open')}
      </ButtonLink>
      {pair.active && <RemovePerson pair={pair} />}
    </Row>
  );
}

function LivePair({ pair }: Props): ReactNode {
  const t = useTranslations('people.state');
  const name = usePartnerName(pair);
  const look = useLook(pair);
  const { ownFix } = useSending();
  const map = (
    <Suspense fallback={<Loading />}>
      <PairMap name={name} partner={look.position} own={ownFix} />
    </Suspense>
  );

  return (
    <MapPage title={name} subtitle={t(pairState(pair))} backTo={paths.home} map={map}>
      <Whereabouts name={name} look={look} own={ownFix} isArea={pair.share?.partner_precision === 'approximate'} />
      <OpenProposal pair={pair} />
      <Row>
        <PauseButton pair={pair} />
        <ProposeButton pair={pair} />
      </Row>
      <SendingHelp />
      {look.state !== 'idle' && look.state !== 'unconfirmed' && (
        <Checklist pair={pair} hasReceived={look.position !== null} />
      )}
      <OwnPrecision pair={pair} />
      <PairActions pair={pair} />
    </MapPage>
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
  if (share?.live) return <LivePair pair={pair} />;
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
