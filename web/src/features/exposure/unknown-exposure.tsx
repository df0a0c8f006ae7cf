import { CircleHelp } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import styles from './exposure-bar.module.css';

/** In place of "nobody" while the server is out of reach: a share may have started since it last answered. */
export function UnknownExposure(): ReactNode {
  const t = useTranslations('exposure');
  return (
    <section aria-label={t('title')}>
      <p className={styles.row}>
        <CircleHelp />
        <strong>{t('cannotCheck')}</strong>
      </p>
    </section>
  );
}
