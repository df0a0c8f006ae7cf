import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useDevice, useOverview, useSnapshot } from '../../bindings/use-device.ts';
import { Button } from '../../ui/button.tsx';
import { Hint } from '../../ui/layout.tsx';
import { Notice } from '../../ui/notice.tsx';
import styles from './sending.module.css';

const ROLES = { none: 'vacant', other_device: 'otherDevice', this_device: 'notAgreedHere' } as const;

function NotSender(): ReactNode {
  const t = useTranslations('sending');
  const role = ROLES[useOverview().me.sender ?? 'none'];
  const { offerTakeover } = useDevice();
  return (
    <div className={styles.elsewhere}>
      <strong>{t(`problem.${role}`)}</strong>
      <p className={styles.help}>{t(`help.${role}`)}</p>
      <Button onClick={offerTakeover}>{t('sendFromHere')}</Button>
    </div>
  );
}

/** Why no position goes out from here although someone may see it, and what to do. */
export function SendingHelp(): ReactNode {
  const t = useTranslations();
  const problem = useSnapshot(({ sending }) => sending.problem);
  const { retrySensor } = useDevice();
  if (!problem) return null;
  if (problem === 'notSender') return <NotSender />;
  if (problem === 'otherTab') return <Hint>{t('sending.otherTab')}</Hint>;
  return (
    <Notice>
      <strong>{t(`sending.problem.${problem}`)}</strong>
      <p className={styles.help}>{t(`sending.help.${problem}`)}</p>
      {problem !== 'insecure' && <Button onClick={retrySensor}>{t('common.tryAgain')}</Button>}
    </Notice>
  );
}
