import { useLocale, useTranslations } from 'use-intl';
import { useDurationText } from '../../i18n/use-duration-text.ts';
import { compassPoint, type Fix } from '../../lib/geo.ts';
import { lengthText } from './lengths.ts';
import { walkS, wayBetween } from './way.ts';

interface WayText {
  distance: string;
  walk: string | null;
}

/** The way from me to a place, in words. Null while this device does not know where it is. */
export function useWayText(own: Fix | null, to: Fix | null): WayText | null {
  const t = useTranslations('map');
  const locale = useLocale();
  const durationText = useDurationText();
  if (!own || !to) return null;
  const way = wayBetween(own, to);
  const distance = lengthText(way.distance_m, locale);
  if (way.kind !== 'apart') return { distance: t(way.kind, { distance }), walk: null };
  const seconds = walkS(way.distance_m);
  return {
    distance: t('distance', { distance, direction: t(`compass.${compassPoint(own, to)}`) }),
    walk: seconds === null ? null : t('walk', { duration: durationText(seconds) }),
  };
}
