import { lazy, type ReactNode, Suspense } from 'react';
import { useTranslations } from 'use-intl';
import type { Pair, Share } from '../../api/schemas.ts';
import { OwnPrecision } from '../../features/consent/own-precision.tsx';
import { PauseButton } from '../../features/consent/pause-control.tsx';
import { Announcements } from '../../features/map/announcements.tsx';
import { KeepAwake } from '../../features/map/keep-awake.tsx';
import { MeetingForm } from '../../features/map/meeting/meeting-form.tsx';
import { MeetButton, MeetingText } from '../../features/map/meeting/meeting-text.tsx';
import { usePlacing } from '../../features/map/meeting/use-placing.ts';
import { useLook } from '../../features/map/use-look.ts';
import { Whereabouts } from '../../features/map/whereabouts.tsx';
import { RemovePerson } from '../../features/people/remove-person.tsx';
import { Checklist } from '../../features/sending/checklist.tsx';
import { useSending } from '../../features/sending/sending-context.ts';
import { SendingHelp } from '../../features/sending/sending-help.tsx';
import { ClosedPageHint } from '../../features/tracker/closed-page-hint.tsx';
import { usePartnerName } from '../../i18n/use-partner-name.ts';
import { paths } from '../../lib/paths.ts';
import { locatesMe, pairState } from '../../lib/who-sees.ts';
import { Hint } from '../../ui/layout.tsx';
import { MapPage, SheetActions } from '../../ui/map-page.tsx';
import { Loading } from '../../ui/notice.tsx';
import { LogLink, OpenProposal, ProposeButton } from './pair-controls.tsx';

const PairMap = lazy(async () => ({ default: (await import('../../features/map/pair-map.tsx')).PairMap }));

/** The map of a live share, and everything for finding each other. */
export function LivePair({ pair, share }: { pair: Pair; share: Share }): ReactNode {
  const t = useTranslations();
  const name = usePartnerName(pair);
  const look = useLook(pair);
  const { ownFix, problem } = useSending();
  const meeting = share.meeting_point ?? null;
  const placing = usePlacing(meeting);

  return (
    <MapPage
      title={name}
      subtitle={t(`people.state.${pairState(pair)}`)}
      backTo={paths.home}
      map={
        <Suspense fallback={<Loading />}>
          <PairMap name={name} partner={look.position} own={ownFix} meeting={meeting} placing={placing} />
        </Suspense>
      }
      task={placing.draft && <MeetingForm pair={pair} placing={placing} own={ownFix} />}
      more={
        <>
          <KeepAwake />
          <OwnPrecision pair={pair} />
          <Hint>{t('map.mapsExplained')}</Hint>
          <RemovePerson pair={pair} />
        </>
      }
    >
      <Whereabouts name={name} look={look} own={ownFix} isArea={share.partner_precision === 'approximate'} />
      {meeting && <MeetingText name={name} meeting={meeting} own={ownFix} />}
      <OpenProposal pair={pair} />
      <SendingHelp />
      {look.state !== 'idle' && look.state !== 'unconfirmed' && (
        <Checklist pair={pair} hasReceived={look.position !== null} />
      )}
      <SheetActions>
        <PauseButton pair={pair} />
        <MeetButton placing={placing} isSet={meeting !== null} />
        <ProposeButton pair={pair} />
        <LogLink pair={pair} />
      </SheetActions>
      {locatesMe(share.direction) && problem === null && <ClosedPageHint />}
      <Announcements name={name} look={look} own={ownFix} meeting={meeting} />
    </MapPage>
  );
}
