import { History } from 'lucide-react';
import type { ReactNode } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import { useDurationText } from '../../i18n/use-duration-text.ts';
import { compassPoint, distanceM, type Point } from '../../lib/geo.ts';
import { Button } from '../../ui/button.tsx';
import { Hint, Stack } from '../../ui/layout.tsx';
import { Notice } from '../../ui/notice.tsx';
import { AreaText } from './area-text.tsx';
import type { Look, SeenPosition } from './use-look.ts';
import styles from './whereabouts.module.css';

/** Nearer than this, a direction is only sensor noise. */
const BESIDE_M = 5;

function PositionText({ position, own }: { position: SeenPosition; own: Point | null }): ReactNode {
  const t = useTranslations('map');
  const format = useFormatter();
  const duration = useDurationText()(position.age_s);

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
      <p className={styles.distance}>{own && distanceText(own)}</p>
      <p className={styles.age} data-freshness={position.freshness}>
        {position.freshness === 'stale' && <History />}
        <span>{t(position.freshness, { duration })}</span>
        {position.accuracy_m !== null && <span>{t('accuracy', { distance: lengthText(position.accuracy_m) })}</span>}
      </p>
    </div>
  );
}

interface Props {
  name: string;
  look: Look;
  own: Point | null;
  /** Whether the partner chose to be approximate. */
  isArea: boolean;
}

/** The map in words, which also works without tiles. */
export function Whereabouts({ name, look, own, isArea }: Props): ReactNode {
  const t = useTranslations('map');
  if (look.position?.precision === 'approximate') return <AreaText position={look.position} own={own} />;
  if (look.position) return <PositionText position={look.position} own={own} />;
  if (look.state === 'open') return <Hint>{t(isArea ? 'noArea' : 'noPosition', { name })}</Hint>;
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
