import { lazy, type ReactNode, Suspense } from 'react';
import { useTranslations } from 'use-intl';
import { useSnapshot } from '../../bindings/use-device.ts';
import type { Pair, Share } from '../../device/schemas.ts';
import { locatesMe, pairState } from '../../device/who-sees.ts';
import { AreaDue } from '../../features/consent/area-due.tsx';
import { OwnPrecision } from '../../features/consent/own-precision.tsx';
import { PauseButton } from '../../features/consent/pause-control.tsx';
import { Announcements } from '../../features/map/announcements.tsx';
import { KeepAwake } from '../../features/map/keep-awake.tsx';
import { MeetingForm } from '../../features/map/meeting/meeting-form.tsx';
import { MeetButton, MeetingText } from '../../features/map/meeting/meeting-text.tsx';
import { usePlacing } from '../../features/map/meeting/use-placing.ts';
import { useLook, useOwnFix } from '../../features/map/use-look.ts';
import { Whereabouts } from '../../features/map/whereabouts.tsx';
import { RemovePerson } from '../../features/people/remove-person.tsx';
import { Checklist } from '../../features/sending/checklist.tsx';
import { SendingHelp } from '../../features/sending/sending-help.tsx';
import { ClosedPageHint } from '../../features/tracker/closed-page-hint.tsx';
import { usePartnerName } from '../../i18n/use-partner-name.ts';
import { paths } from '../../lib/paths.ts';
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
  const problem = useSnapshot(({ sending }) => sending.problem);
  const own = useOwnFix();
  const ownFix = own.isStale ? null : own.fix;
  const meeting = share.meeting_point ?? null;
  const placing = usePlacing(meeting);

  return (
    <MapPage
      title={name}
      subtitle={t(`people.state.${pairState(pair)}`)}
      backTo={paths.home}
      map={
        <Suspense fallback={<Loading />}>
          <PairMap
            name={name}
            partner={look.position}
            own={own.fix}
            isOwnStale={own.isStale}
            meeting={meeting}
            placing={placing}
          />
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
      {look.position && !locatesMe(share.direction) && !ownFix && <Hint>{t('map.noDistance')}</Hint>}
      <AreaDue name={name} share={share} />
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
