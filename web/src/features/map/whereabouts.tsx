import { History } from 'lucide-react';
import type { ReactNode } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import { useDurationText } from '../../i18n/use-duration-text.ts';
import { compassPoint, distanceM, type Point } from '../../lib/geo.ts';
import { Button } from '../../ui/button.tsx';
import { Hint, Stack } from '../../ui/layout.tsx';
import { Notice } from '../../ui/notice.tsx';
import type { Look, SeenPosition } from './use-look.ts';
import styles from './whereabouts.module.css';

/** Nearer than this, a direction is only sensor noise. */
const BESIDE_M = 5;

function PositionText({ position, own }: { position: SeenPosition; own: Point | null }): ReactNode {
  const t = useTranslations('map');
  const format = useFormatter();
  const duration = useDurationText()(position.age_s);
  const isExact = position.precision === 'exact';

  function lengthText(metres: number): string {
    return Math.round(metres) < 1000
      ? format.number(metres, { style: 'unit', unit: 'meter', maximumFractionDigits: 0 })
      : format.number(metres / 1000, {
          style: 'unit',
          unit: 'kilometer',
          maximumFractionDigits: metres < 10_000 ? 1 : 0,
        });
  }

  function distanceText(from: Point): string {
    const metres = distanceM(from, position);
    if (metres < BESIDE_M) return t('veryClose');
    return t('distance', {
      distance: lengthText(metres),
      direction: t(`compass.${compassPoint(from, position)}`),
    });
  }

  return (
    <div>
      <p className={styles.distance}>{isExact ? own && distanceText(own) : t('area')}</p>
      <p className={styles.age} data-freshness={position.freshness}>
        {position.freshness === 'stale' && <History />}
        <span>{t(position.freshness, { duration })}</span>
        {isExact && position.accuracy_m !== null && (
          <span>{t('accuracy', { distance: lengthText(position.accuracy_m) })}</span>
        )}
      </p>
    </div>
  );
}

/** The map in words, which also works without tiles. */
export function Whereabouts({ name, look, own }: { name: string; look: Look; own: Point | null }): ReactNode {
  const t = useTranslations('map');
  if (look.position) return <PositionText position={look.position} own={own} />;
  if (look.state === 'open') return <Hint>{t('noPosition', { name })}</Hint>;
  if (look.state === 'unconfirmed') return <Notice>{t('unconfirmed', { name })}</Notice>;
  if (look.state !== 'idle') return null;
  return (
    <Stack>
      <h2>{t('stillLooking')}</h2>
      <p>{t('stillLookingExplained', { name })}</p>
      <Button variant="primary" onClick={look.keepLooking}>
        {t('keepLooking')}
      </Button>
    </Stack>
  );
}
