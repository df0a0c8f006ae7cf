import { ShieldCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useOverview } from '../../api/overview.ts';
import { partnerSeesMe } from '../../lib/who-sees.ts';
import styles from './exposure-bar.module.css';
import { ShareRow } from './share-row.tsx';

/** Who can see me now: the first thing on every screen, with a Stop for each share. */
export function ExposureBar(): ReactNode {
  const t = useTranslations('exposure');
  const { pairs } = useOverview();
  const sharing = pairs
    .filter((pair) => pair.share)
    .toSorted((a, b) => Number(partnerSeesMe(b)) - Number(partnerSeesMe(a)));

  return (
    <section className={styles.bar} aria-label={t('title')} aria-live="polite">
      {sharing.length === 0 && (
        <p className={styles.row}>
          <ShieldCheck />
          <strong>{t('nobody')}</strong>
        </p>
      )}
      {sharing.map((pair) => pair.share && <ShareRow key={pair.id} pair={pair} share={pair.share} />)}
    </section>
  );
}
