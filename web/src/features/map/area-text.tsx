import { CircleDashed, History } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLocale, useTranslations } from 'use-intl';
import { useTimed } from '../../bindings/use-device.ts';
import { useDurationText } from '../../i18n/use-duration-text.ts';
import { compassPoint, distanceM, type Point } from '../../lib/geo.ts';
import { ageS } from './freshness.ts';
import { lengthText, usesMiles } from './lengths.ts';
import { PlaceRow } from './place-row.tsx';
import { roughAgeS, roughDistanceM } from './rough.ts';
import type { SeenPosition } from './use-look.ts';
import styles from './whereabouts.module.css';

/** An approximate position in words, none of them more precise than the area: no needle, walk or link. */
export function AreaText({ position, own }: { position: SeenPosition; own: Point | null }): ReactNode {
  const t = useTranslations('map');
  const locale = useLocale();
  const duration = useDurationText()(useTimed((nowMs) => roughAgeS(ageS(position.taken_at, nowMs))));
  const metres = own && roughDistanceM(distanceM(own, position), position.accuracy_m ?? 0, usesMiles(locale));
  const isStale = position.freshness === 'stale';

  return (
    <PlaceRow kind={isStale ? 'stale' : 'partner'} icon={<CircleDashed />}>
      <p className={styles.distance}>
        {own && metres
          ? t('roughDistance', {
              distance: lengthText(metres, locale),
              direction: t(`compass.${compassPoint(own, position)}`),
            })
          : t('area')}
      </p>
      <p className={styles.detail} data-freshness={position.freshness}>
        {isStale && <History />}
        <span>{isStale ? t('areaStale', { duration }) : t('areaRecent')}</span>
      </p>
      <p className={styles.detail}>{t('areaCadence')}</p>
    </PlaceRow>
  );
}
