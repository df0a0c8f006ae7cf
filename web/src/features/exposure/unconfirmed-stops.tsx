import { CloudOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { usePendingStops } from '../../api/stop/use-pending-stops.ts';
import styles from './exposure-bar.module.css';

interface Props {
  personId?: string;
  isSignedOut?: boolean;
}

/** Needs no overview and names nobody, so it can be shown when nothing else has loaded. */
export function UnconfirmedStops({ personId, isSignedOut = false }: Props): ReactNode {
  const t = useTranslations('exposure');
  const stops = usePendingStops(personId);
  if (stops.length === 0) return null;
  return (
    <div className={styles.row} data-seen>
      <CloudOff />
      <div className={styles.text}>
        <strong>{t(stops.every(({ kind }) => kind === 'pause') ? 'pending.pause' : 'pending.stop')}</strong>
        <p>{t(isSignedOut ? 'needsSignIn' : 'unconfirmed')}</p>
      </div>
    </div>
  );
}
