import { CircleDot, History, WifiOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { useFormatter, useLocale, useTranslations } from 'use-intl';
import { useTimed } from '../../bindings/use-device.ts';
import { useDurationText } from '../../i18n/use-duration-text.ts';
import type { Fix } from '../../lib/geo.ts';
import { Button } from '../../ui/button.tsx';
import { Hint, Stack } from '../../ui/layout.tsx';
import { Notice } from '../../ui/notice.tsx';
import { AreaText } from './area-text.tsx';
import { ageS } from './freshness.ts';
import { lengthText } from './lengths.ts';
import { Needle, PlaceRow, useWayText } from './place-row.tsx';
import type { Look, SeenPosition } from './use-look.ts';
import styles from './whereabouts.module.css';

function Age({ position }: { position: SeenPosition }): ReactNode {
  const t = useTranslations('map');
  const durationText = useDurationText();
  const text = useTimed((nowMs) => t(position.freshness, { duration: durationText(ageS(position.taken_at, nowMs)) }));
  return <span>{text}</span>;
}

function NoPosition({ name, look: { areaDueAtMs }, isArea }: Omit<Props, 'own'>): ReactNode {
  const t = useTranslations('map');
  const format = useFormatter();
  const time = useTimed((nowMs) =>
    areaDueAtMs && areaDueAtMs > nowMs ? format.dateTime(areaDueAtMs, { timeStyle: 'short' }) : null,
  );
  return <Hint>{time ? t('areaDue', { name, time }) : t(isArea ? 'noArea' : 'noPosition', { name })}</Hint>;
}

function PositionText({ name, position, own }: { name: string; position: SeenPosition; own: Fix | null }): ReactNode {
  const t = useTranslations('map');
  const locale = useLocale();
  const way = useWayText(own, position);
  const isStale = position.freshness === 'stale';

  return (
    <PlaceRow
      kind={isStale ? 'stale' : 'partner'}
      icon={way && way.bearing_deg !== null ? <Needle bearingDeg={way.bearing_deg} /> : <CircleDot />}
      maps={{ point: position, label: name }}
    >
      {way && <p className={styles.distance}>{way.distance}</p>}
      <p className={styles.detail} data-freshness={position.freshness}>
        {isStale && <History />}
        <Age position={position} />
        {position.accuracy_m !== null && (
          <span>{t('accuracy', { distance: lengthText(position.accuracy_m, locale) })}</span>
        )}
      </p>
      {way?.walk && !isStale && <p className={styles.detail}>{way.walk}</p>}
    </PlaceRow>
  );
}

function CutOff({ name }: { name: string }): ReactNode {
  const t = useTranslations('map');
  return (
    <p className={styles.reason}>
      <WifiOff />
      {t('cutOff', { name })}
    </p>
  );
}

interface Props {
  name: string;
  look: Look;
  own: Fix | null;
  /** Whether the partner chose to be approximate. */
  isArea: boolean;
}

/** The map in words, which also works without tiles. */
export function Whereabouts({ name, look, own, isArea }: Props): ReactNode {
  const t = useTranslations('map');
  const { position, isCutOff } = look;
  if (position) {
    return (
      <>
        {position.precision === 'approximate' ? (
          <AreaText position={position} own={own} />
        ) : (
          <PositionText name={name} position={position} own={own} />
        )}
        {isCutOff && <CutOff name={name} />}
        {!isCutOff && position.freshness === 'stale' && <p className={styles.reason}>{t('theyAreQuiet', { name })}</p>}
      </>
    );
  }
  if (isCutOff && look.state !== 'unconfirmed') return <CutOff name={name} />;
  if (look.state === 'open') return <NoPosition name={name} look={look} isArea={isArea} />;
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
