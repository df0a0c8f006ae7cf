import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import styles from './name-mark.module.css';

export function NameMark(): ReactNode {
  const t = useTranslations('common');
  return (
    <p className={styles.mark}>
      <img src="/favicon.svg" alt="" />
      {t('appName')}
    </p>
  );
}
