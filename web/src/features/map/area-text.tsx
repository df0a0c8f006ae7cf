import { History } from 'lucide-react';
import type { ReactNode } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import { useDurationText } from '../../i18n/use-duration-text.ts';
import { compassPoint, distanceM, type Point } from '../../lib/geo.ts';
import { roughAgeS, roughDistanceKm } from './rough.ts';
import type { SeenPosition } from './use-look.ts';
import styles from './whereabouts.module.css';

/** An approximate position in words, none of them more precise than the area. */
export function AreaText({ position, own }: { position: SeenPosition; own: Point | null }): ReactNode {
  const t = useTranslations('map');
  const format = useFormatter();
  const duration = useDurationText()(roughAgeS(position.age_s));
  const kilometres = own && roughDistanceKm(distanceM(own, position), position.accuracy_m ?? 0);
  const isStale = position.freshness === 'stale';

  return (
    <div>
      <p className={styles.distance}>
        {own && kilometres
          ? t('roughDistance', {
              distance: format.number(kilometres, { style: 'unit', unit: 'kilometer' }),
              direction: t(`compass.${compassPoint(own, position)}`),
            })
          : t('area')}
      </p>
      <p className={styles.age} data-freshness={position.freshness}>
        {isStale && <History />}
        <span>{isStale ? t('areaStale', { duration }) : t('areaRecent')}</span>
      </p>
      <p className={styles.age}>{t('areaCadence')}</p>
    </div>
  );
}
