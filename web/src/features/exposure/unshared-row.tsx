import { CircleHelp, ShieldCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useOverview, useSnapshot } from '../../bindings/use-device.ts';
import styles from './exposure-bar.module.css';
import { OpenYeses, StopAll, useOpenYeses } from './stop-all.tsx';

/** The bar while no share is known. It says "nobody" only when none can have started unseen. */
export function UnsharedRow(): ReactNode {
  const t = useTranslations('exposure');
  const { isOutOfReach } = useOverview();
  const isSayingYes = useSnapshot((snapshot) => snapshot.isSayingYes);
  const hasOpenYes = useOpenYeses().length > 0;
  return (
    <div className={styles.row}>
      {isOutOfReach || isSayingYes ? <CircleHelp /> : <ShieldCheck />}
      {(hasOpenYes || isSayingYes) && <StopAll />}
      <div className={styles.text}>
        <strong>{t(isOutOfReach ? 'cannotCheck' : isSayingYes ? 'sayingYes' : 'nobody')}</strong>
        <OpenYeses />
      </div>
    </div>
  );
}
