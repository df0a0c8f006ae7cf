import { ScrollText } from 'lucide-react';
import { lazy, type ReactNode, Suspense } from 'react';
import { useTranslations } from 'use-intl';
import type { Pair } from '../../api/schemas.ts';
import { useStoppingPairIds } from '../../api/stops.ts';
import { AnswerProposal } from '../../features/consent/answer-proposal.tsx';
import { OwnProposal } from '../../features/consent/own-proposal.tsx';
import { Propose } from '../../features/consent/propose.tsx';
import { useLook } from '../../features/map/use-look.ts';
import { Whereabouts } from '../../features/map/whereabouts.tsx';
import { RemovePerson } from '../../features/people/remove-person.tsx';
import { Checklist } from '../../features/sending/checklist.tsx';
import { useSending } from '../../features/sending/sending-context.ts';
import { SendingHelp } from '../../features/sending/sending-help.tsx';
import { usePartnerName } from '../../i18n/use-partner-name.ts';
import { paths } from '../../lib/paths.ts';
import { pairState } from '../../lib/who-sees.ts';
import { ButtonLink } from '../../ui/button.tsx';
import { Row } from '../../ui/layout.tsx';
import { Loading } from '../../ui/notice.tsx';
import { MapPage, Page } from '../../ui/page.tsx';

const PairMap = lazy(async () => ({
  default: (await import('../../features/map/pair-map.tsx')).PairMap,
}));

interface Props {
  pair: Pair;
}

function OpenProposal({ pair }: Props): ReactNode {
  const isStopping = useStoppingPairIds().includes(pair.id);
  const { proposal } = pair;
  if (!proposal || isStopping) return null;
  return proposal.by_me ? (
    <OwnProposal pair={pair} proposal={proposal} />
  ) : (
    <AnswerProposal key={proposal.id} pair={pair} proposal={proposal} />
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
      <Whereabouts name={name} look={look} own={ownFix} />
      <SendingHelp />
      <OpenProposal pair={pair} />
      {look.state !== 'idle' && look.state !== 'unconfirmed' && (
        <Checklist pair={pair} hasReceived={look.position !== null} />
      )}
      <PairActions pair={pair} />
    </MapPage>
  );
}

/** One person: the map while a share is live, and otherwise the way to one. */
export function PairScreen({ pair }: Props): ReactNode {
  const t = useTranslations('people.state');
  const name = usePartnerName(pair);
  const state = pairState(pair);

  if (pair.share?.live) return <LivePair pair={pair} />;
  return (
    <Page title={name} subtitle={t(state)} backTo={paths.home}>
      <OpenProposal pair={pair} />
      {state === 'waiting' && <Checklist pair={pair} hasReceived={false} />}
      {state === 'idle' && <Propose pair={pair} />}
      <PairActions pair={pair} />
    </Page>
  );
}
