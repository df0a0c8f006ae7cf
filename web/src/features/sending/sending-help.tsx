import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Button } from '../../ui/button.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useSending } from './sending-context.ts';
import styles from './sending.module.css';

/** Why no position goes out although someone may see it, and what to do. */
export function SendingHelp(): ReactNode {
  const t = useTranslations();
  const { problem, retry } = useSending();
  if (!problem) return null;
  return (
    <Notice>
      <strong>{t(`sending.problem.${problem}`)}</strong>
      <p className={styles.help}>{t(`sending.help.${problem}`)}</p>
      {(problem === 'denied' || problem === 'unavailable') && <Button onClick={retry}>{t('common.tryAgain')}</Button>}
    </Notice>
  );
}
