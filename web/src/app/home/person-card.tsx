import { Clock, Ellipsis, Eye, EyeOff, ScrollText } from 'lucide-react';
import { type ReactNode, use, useEffect } from 'react';
import { useTranslations } from 'use-intl';
import { useLocation } from 'wouter';
import { useDevice, useOverview, usePendingNos, useTimed } from '../../bindings/use-device.ts';
import { usePerson } from '../../bindings/use-person.ts';
import type { Pair, Share } from '../../device/schemas.ts';
import { CheckInLink } from '../../features/check-ins/check-in-link.tsx';
import { TheirCheckIn } from '../../features/check-ins/their-check-in.tsx';
import { AreaDue } from '../../features/consent/area-due.tsx';
import { OwnPrecision } from '../../features/consent/own-precision.tsx';
import { OwnProposal } from '../../features/consent/own-proposal.tsx';
import { PauseButton, PauseExplained, ResumeButton } from '../../features/consent/pause-control.tsx';
import { canShareAgain, SameAgain } from '../../features/consent/same-again.tsx';
import { EncryptionProblem, PairEncryption } from '../../features/encryption/pair-encryption.tsx';
import { LastReceipt } from '../../features/log/last-receipt.tsx';
import { Announcements } from '../../features/map/announcements.tsx';
import { MeetButton, MeetingText } from '../../features/map/meeting/meeting-text.tsx';
import type { Placing } from '../../features/map/meeting/use-placing.ts';
import { useSight } from '../../features/map/use-look.ts';
import { DirectionsLink, Whereabouts, WhereaboutsDetails, WhyNotFresh } from '../../features/map/whereabouts.tsx';
import { RemovePerson } from '../../features/people/remove-person.tsx';
import { useStanding } from '../../features/people/standing.ts';
import { Ask } from '../../features/signals/ask.tsx';
import { Mute } from '../../features/signals/mute.tsx';
import { Replies } from '../../features/signals/replies.tsx';
import { useNearMomentText } from '../../i18n/use-moment-text.ts';
import { paths } from '../../lib/paths.ts';
import { Button, ButtonLink } from '../../ui/button.tsx';
import { CardTop } from '../../ui/card-top.tsx';
import { Hint, Row } from '../../ui/layout.tsx';
import { Tiles } from '../../ui/map-page.tsx';
import { Menu, MenuLink } from '../../ui/menu.tsx';
import { Title } from '../../ui/page.tsx';
import { PersonFace } from './faces.tsx';
import styles from './home.module.css';
import { OffMapContext } from './off-map.ts';

interface Props {
  pair: Pair;
  /** Absent where there is no map. */
  placing?: Placing;
  isExpanded: boolean;
  onExpand?: (isExpanded: boolean) => void;
}

function StopButton({ pair }: { pair: Pair }): ReactNode {
  const t = useTranslations('people');
  const { stop } = useDevice();
  const { name } = usePerson(pair);
  return (
    <Button variant="stop" onClick={() => stop(pair.id)}>
      {t('stopWith', { name })}
    </Button>
  );
}

/** The terms and the last look, each leading to more. */
function ShareLinks({ pair, share }: { pair: Pair; share: Share }): ReactNode {
  const t = useTranslations();
  const { name } = usePerson(pair);
  const momentText = useNearMomentText();
  const { isOutOfReach } = useOverview();
  const lookedAtMs = share.partner_looked_at;
  const terms = useTimed((nowMs) =>
    t('people.terms', {
      name,
      direction: share.direction,
      precision: share.my_precision ?? 'none',
      term: share.lasting ? t('time.lasting') : t('safety.viewers.until', { end: momentText(share.ends_at, nowMs) }),
    }),
  );
  const lastLook = useTimed((nowMs) => {
    if (!share.my_precision) return t('log.open');
    if (share.partner_is_looking && !isOutOfReach) return t('people.logLooking', { name });
    return lookedAtMs
      ? t('people.logLooked', { name, time: momentText(lookedAtMs, nowMs) })
      : t('people.logUnseen', { name });
  });
  return (
    <Menu>
      <MenuLink icon={Clock} href={pair.proposal?.by_me === false ? paths.answer(pair.id) : paths.propose(pair.id)}>
        {terms}
      </MenuLink>
      <MenuLink icon={ScrollText} href={paths.log(pair.id)}>
        {lastLook}
      </MenuLink>
    </Menu>
  );
}

function Sharing({ pair, share, placing, isExpanded, onExpand }: Props & { share: Share }): ReactNode {
  const t = useTranslations();
  const device = useDevice();
  const { name, isShown } = usePerson(pair);
  const goOnMap = use(OffMapContext);
  const isOnMap = isShown && placing !== undefined;
  const meeting = share.live ? share.meeting_point : null;
  const sight = useSight(pair.id);
  const isOutOfDate = sight.state === 'open' && !sight.isCutOff && (sight.isStale || !sight.position);

  function toggleOnMap(): void {
    device.show(!isOnMap, pair.id);
    goOnMap?.();
  }

  return (
    <>
      <TheirCheckIn pair={pair} />
      <EncryptionProblem pair={pair} />
      {isOutOfDate && <Ask pair={pair} />}
      <WhyNotFresh pair={pair} />
      {share.live && <Replies pair={pair} isExpanded={isExpanded} />}
      {!share.live && <PauseExplained pair={pair} share={share} />}
      <AreaDue name={name} share={share} />
      {!isOnMap && share.partner_precision && <Hint>{t('people.showExplained', { name })}</Hint>}
      <Tiles>
        <DirectionsLink pair={pair} />
        {share.live && placing && <MeetButton placing={placing} isSet={Boolean(meeting)} />}
        <CheckInLink pairId={pair.id} />
        {(share.partner_precision !== null || !placing) && (
          <Button onClick={toggleOnMap}>
            {isOnMap ? <EyeOff /> : <Eye />}
            {t(isOnMap ? 'people.hide' : 'people.show')}
          </Button>
        )}
        {onExpand && (
          <Button aria-expanded={isExpanded} onClick={() => onExpand(!isExpanded)}>
            <Ellipsis />
            {t('people.more')}
          </Button>
        )}
      </Tiles>
      {meeting && <MeetingText name={name} meeting={meeting} />}
      <ShareLinks pair={pair} share={share} />
      <Row>
        {share.paused_by_me ? (
          <ResumeButton pairs={[pair]} label={t('consent.resume')} />
        ) : (
          <PauseButton pairs={[pair]} label={t('consent.pause')} />
        )}
        <StopButton pair={pair} />
      </Row>
      {share.paused_until && (
        <Button variant="quiet" onClick={() => device.pause(pair.id)}>
          {t('consent.stayPaused')}
        </Button>
      )}
      {isOnMap && <Announcements pair={pair} />}
    </>
  );
}

function NotSharing({ pair }: { pair: Pair }): ReactNode {
  const t = useTranslations();
  const isAgain = canShareAgain(pair);
  return (
    <>
      <LastReceipt pair={pair} />
      {isAgain && <SameAgain pairs={[pair]} />}
      <Row>
        {pair.active && !pair.proposal && (
          <ButtonLink variant={isAgain ? 'secondary' : 'primary'} href={paths.propose(pair.id)}>
            {t(isAgain ? 'consent.otherTerms' : 'consent.ask')}
          </ButtonLink>
        )}
        <ButtonLink href={paths.log(pair.id)}>
          <ScrollText />
          {t('log.open')}
        </ButtonLink>
      </Row>
    </>
  );
}

/** One person: what to do next comes first, and the rest when the sheet is pulled up. */
export function PersonCard(props: Props): ReactNode {
  const { pair, placing, isExpanded } = props;
  const { share, proposal } = pair;
  const t = useTranslations();
  const [, navigate] = useLocation();
  const { name } = usePerson(pair);
  const { isDrawn, line } = useStanding(pair);
  const { nos, haltOf } = usePendingNos();
  const halt = haltOf(pair);
  const isDeclining = nos.some((no) => no.name === 'decline_share' && no.pairId === pair.id);

  useEffect(() => {
    const closeOnEscape = ({ key, defaultPrevented }: KeyboardEvent): void => {
      if (key === 'Escape' && !defaultPrevented) navigate(paths.home);
    };
    document.addEventListener('keydown', closeOnEscape);
    return () => document.removeEventListener('keydown', closeOnEscape);
  }, [navigate]);

  return (
    <div className={styles.card}>
      <CardTop face={<PersonFace pair={pair} />} closeTo={paths.home} dragsSheet>
        <Title text={name} state={line} />
        {/* A distance or an age that ticks is not announced. */}
        <p aria-live={isDrawn ? 'off' : 'polite'}>{isDrawn && placing ? <Whereabouts pair={pair} /> : line}</p>
      </CardTop>
      {pair.introduced_by && (
        <Hint>
          {t('introductions.introducedBy', { name: pair.introduced_by.display_name ?? t('introductions.someone') })}
        </Hint>
      )}
      {halt && <p>{t('people.pendingExplained', { name })}</p>}
      {halt === 'pause' && <StopButton pair={pair} />}
      {isDeclining && <Hint>{t('consent.sayingNo')}</Hint>}
      {!halt && !isDeclining && proposal?.by_me && <OwnProposal pair={pair} proposal={proposal} />}
      {!halt && (share ? <Sharing {...props} share={share} /> : <NotSharing pair={pair} />)}
      {(isExpanded || !share) && (
        <>
          {!halt && <OwnPrecision pair={pair} />}
          <WhereaboutsDetails pair={pair} />
          {!halt && <PairEncryption pair={pair} />}
          <Mute pair={pair} />
          <RemovePerson pair={pair} />
        </>
      )}
    </div>
  );
}
