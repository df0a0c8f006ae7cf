// The map in words, which also works without tiles. Of an area, no word is more precise than the area.
import { Navigation, WifiOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { useFormatter, useLocale, useTranslations } from 'use-intl';
import { useSnapshot, useTimed } from '../../bindings/use-device.ts';
import type { PairEncryption } from '../../device/encryption-status.ts';
import type { Pair, Position } from '../../device/schemas.ts';
import { locatesMe } from '../../device/who-sees.ts';
import { useDurationText } from '../../i18n/use-duration-text.ts';
import { usePartnerName } from '../../i18n/use-partner-name.ts';
import { compassPoint, distanceM } from '../../lib/geo.ts';
import { Hint } from '../../ui/layout.tsx';
import { Notice } from '../../ui/notice.tsx';
import { ageS, freshness } from './freshness.ts';
import { lengthText, usesMiles } from './lengths.ts';
import { mapsUrl } from './maps-url.ts';
import { useWayText } from './use-way-text.ts';
import { roughDistanceM } from './rough.ts';
import { useAgeText } from './use-age-text.ts';
import { useOwnFix, useSight } from './use-look.ts';
import { wayBetween } from './way.ts';
import styles from './whereabouts.module.css';

/** These keep a position off the map, and the card tells them itself. */
const HOLDS_BACK = new Set<PairEncryption['problem'] | undefined>([
  'needsKey',
  'tooManyDevices',
  'newDevice',
  'partnerReadable',
  'refused',
  'waitingForPartner',
  'waitingForTrust',
]);

/** A word or two, under a face. */
export function Glance({ pair }: { pair: Pair }): ReactNode {
  const t = useTranslations('map.glance');
  const locale = useLocale();
  const { state, position, isCutOff } = useSight(pair.id);
  const age = useAgeText(position);
  const own = useOwnFix().fresh;
  if (isCutOff || state === 'unconfirmed') return t('cutOff');
  if (!position) return state === 'open' ? t('noPosition') : '…';
  if (age) return age;
  if (position.precision === 'approximate') return t('area');
  if (!own) return t('now');
  const way = wayBetween(own, position);
  if (way.kind === 'veryClose') return t('veryClose');
  return `${way.kind === 'within' ? '< ' : ''}${lengthText(way.distance_m, locale)}`;
}

function Age({ position }: { position: Position }): ReactNode {
  const t = useTranslations('map');
  const durationText = useDurationText();
  const staleAge = useAgeText(position);
  const isArea = position.precision === 'approximate';
  const recentS = useTimed((nowMs) => {
    const seconds = Math.floor(ageS(position.taken_at, nowMs));
    return !isArea && freshness(seconds, false) === 'recent' ? seconds : null;
  });
  if (staleAge) return <strong>{t(isArea ? 'areaStale' : 'ago', { duration: staleAge })}</strong>;
  if (isArea) return <span>{t('areaRecent')}</span>;
  return <span>{recentS === null ? t('fresh') : t('ago', { duration: durationText(recentS) })}</span>;
}

/** One line: where, and how long ago. Or why there is nothing to draw. */
export function Whereabouts({ pair }: { pair: Pair }): ReactNode {
  const t = useTranslations('map');
  const locale = useLocale();
  const { state, position, isCutOff } = useSight(pair.id);
  const own = useOwnFix().fresh;
  const way = useWayText(own, position);
  if (state === 'off') return t('notLooking');
  if (!position)
    return t(isCutOff || state === 'unconfirmed' ? 'glance.cutOff' : state === 'open' ? 'noPositionYet' : 'opening');

  function where(area: Position): string {
    const metres = own && roughDistanceM(distanceM(own, area), area.accuracy_m ?? 0, usesMiles(locale));
    if (!own || !metres) return t('area');
    return t('roughDistance', {
      distance: lengthText(metres, locale),
      direction: t(`compass.${compassPoint(own, area)}`),
    });
  }

  const place = position.precision === 'approximate' ? where(position) : way?.distance;
  return (
    <>
      {place && <span>{place}</span>}
      {place && ' · '}
      <span className={styles.age}>
        <Age position={position} />
      </span>
    </>
  );
}

/** Why a person is missing or old on the map, in full. Nothing while all is well. */
export function WhyNotFresh({ pair }: { pair: Pair }): ReactNode {
  const t = useTranslations('map');
  const format = useFormatter();
  const name = usePartnerName(pair);
  const { state, position, isStale, isCutOff, areaDueAtMs } = useSight(pair.id);
  const time = useTimed((nowMs) =>
    areaDueAtMs && areaDueAtMs > nowMs ? format.dateTime(areaDueAtMs, { timeStyle: 'short' }) : null,
  );
  const isHeldBack = useSnapshot(({ encryption }) =>
    encryption.isUnavailable
      ? pair.share?.partner_sending === 'sealed'
      : HOLDS_BACK.has(encryption.pairs[pair.id]?.problem),
  );
  if (state === 'unconfirmed') return <Notice>{t('unconfirmed', { name })}</Notice>;
  if (isCutOff) {
    return (
      <p className={styles.reason}>
        <WifiOff />
        {t('cutOff', { name })}
      </p>
    );
  }
  if (isStale) return <Hint>{t('theyAreQuiet', { name })}</Hint>;
  if (position || isHeldBack || state !== 'open') return null;
  const isArea = pair.share?.partner_precision === 'approximate';
  return <Hint>{time ? t('areaDue', { name, time }) : t(isArea ? 'noArea' : 'noPosition', { name })}</Hint>;
}

/** What the first line leaves out. */
export function WhereaboutsDetails({ pair }: { pair: Pair }): ReactNode {
  const t = useTranslations('map');
  const locale = useLocale();
  const { position, isStale } = useSight(pair.id);
  const own = useOwnFix().fresh;
  const walk = useWayText(own, position)?.walk;
  if (!position || !pair.share) return null;
  const isArea = position.precision === 'approximate';
  const lines = [
    isArea && t('areaCadence'),
    !isArea && position.accuracy_m !== null && t('accuracy', { distance: lengthText(position.accuracy_m, locale) }),
    !isArea && !isStale && walk && `${walk}.`,
    !own && !locatesMe(pair.share.direction) && t('noDistance'),
    !isArea && t('mapsExplained'),
  ];
  return <Hint>{lines.filter(Boolean).join(' ')}</Hint>;
}

export function DirectionsLink({ pair }: { pair: Pair }): ReactNode {
  const t = useTranslations('map');
  const { position } = useSight(pair.id);
  if (position?.precision !== 'exact') return null;
  return (
    <a href={mapsUrl(position, navigator.userAgent)} target="_blank" rel="noreferrer">
      <Navigation />
      {t('directions')}
    </a>
  );
}
