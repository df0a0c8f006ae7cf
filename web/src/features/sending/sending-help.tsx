import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useOverview } from '../../api/overview.ts';
import { Button } from '../../ui/button.tsx';
import { Hint } from '../../ui/layout.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useSending } from './sending-context.ts';
import styles from './sending.module.css';

function NotSender(): ReactNode {
  const t = useTranslations('sending');
  const role = useOverview().me.sender === null ? 'vacant' : 'otherDevice';
  const { setIsOffering } = useSending();
  return (
    <div className={styles.elsewhere}>
      <strong>{t(`problem.${role}`)}</strong>
      <p className={styles.help}>{t(`help.${role}`)}</p>
      <Button onClick={() => setIsOffering(true)}>{t('sendFromHere')}</Button>
    </div>
  );
}

/** Why no position goes out from here although someone may see it, and what to do. */
export function SendingHelp(): ReactNode {
  const t = useTranslations();
  const { problem, retry } = useSending();
  if (!problem) return null;
  if (problem === 'notSender') return <NotSender />;
  if (problem === 'otherTab') return <Hint>{t('sending.otherTab')}</Hint>;
  return (
    <Notice>
      <strong>{t(`sending.problem.${problem}`)}</strong>
      <p className={styles.help}>{t(`sending.help.${problem}`)}</p>
      {problem !== 'insecure' && <Button onClick={retry}>{t('common.tryAgain')}</Button>}
    </Notice>
  );
}
