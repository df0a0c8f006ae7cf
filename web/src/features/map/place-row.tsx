import { Map as MapIcon, Navigation2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLocale, useTranslations } from 'use-intl';
import { useDurationText } from '../../i18n/use-duration-text.ts';
import { bearingDeg, compassPoint, type Fix, type Point } from '../../lib/geo.ts';
import { lengthText } from './lengths.ts';
import { mapsUrl } from './maps-url.ts';
import { walkS, wayBetween } from './way.ts';
import styles from './whereabouts.module.css';

interface WayText {
  distance: string;
  walk: string | null;
  bearing_deg: number | null;
}

/** The way from me to a place, in words. Null while this device does not know where it is. */
export function useWayText(own: Fix | null, to: Fix | null): WayText | null {
  const t = useTranslations('map');
  const locale = useLocale();
  const durationText = useDurationText();
  if (!own || !to) return null;
  const way = wayBetween(own, to);
  const distance = lengthText(way.distance_m, locale);
  if (way.kind !== 'apart') return { distance: t(way.kind, { distance }), walk: null, bearing_deg: null };
  const seconds = walkS(way.distance_m);
  return {
    distance: t('distance', { distance, direction: t(`compass.${compassPoint(own, to)}`) }),
    walk: seconds === null ? null : t('walk', { duration: durationText(seconds) }),
    bearing_deg: bearingDeg(own, to),
  };
}

/** A compass with north up, like the map. It does not turn with the phone. */
export function Needle({ bearingDeg: degrees }: { bearingDeg: number }): ReactNode {
  const t = useTranslations('map');
  return (
    <span className={styles.needle} data-north={t('north')}>
      <Navigation2 style={{ rotate: `${degrees}deg` }} />
    </span>
  );
}

interface Props {
  kind: 'partner' | 'stale' | 'meeting';
  icon: ReactNode;
  maps?: { point: Point; label: string };
  children: ReactNode;
}

/** One thing on the map, in words. */
export function PlaceRow({ kind, icon, maps, children }: Props): ReactNode {
  const t = useTranslations('map');
  return (
    <div className={styles.place} data-kind={kind}>
      <span className={styles.icon} aria-hidden>
        {icon}
      </span>
      <div className={styles.words}>{children}</div>
      {maps && (
        <a
          className={styles.maps}
          href={mapsUrl(maps.point, navigator.userAgent)}
          target="_blank"
          rel="noreferrer"
          aria-label={`${t('openInMaps')}: ${maps.label}`}
        >
          <MapIcon />
          {t('openInMaps')}
        </a>
      )}
    </div>
  );
}
