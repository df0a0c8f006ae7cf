import { Smartphone } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useOverview, usePendingNos } from '../../bindings/use-device.ts';
import { partnerSeesMe } from '../../device/who-sees.ts';
import styles from './exposure-bar.module.css';

/** Shown on all my devices while a tracker app counts, so that nobody takes a closed page for a stop. */
export function TrackerRow(): ReactNode {
  const t = useTranslations('exposure.tracker');
  const { me, pairs } = useOverview();
  const { haltOf } = usePendingNos();
  if (!me.tracker?.counts) return null;
  const seeing = pairs.filter(partnerSeesMe);
  const state = seeing.length === 0 ? 'ready' : seeing.some(haltOf) ? 'unconfirmed' : 'on';
  return (
    <p className={styles.tracker} data-seen={seeing.length > 0 || undefined}>
      <Smartphone />
      {t(state)}
    </p>
  );
}
