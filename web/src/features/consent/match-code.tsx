import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { Pair } from '../../device/schemas.ts';
import { usePartnerName } from '../../i18n/use-partner-name.ts';
import { Hint } from '../../ui/layout.tsx';
import styles from './consent.module.css';

export function MatchCode({ pair, children }: { pair: Pair; children?: ReactNode }): ReactNode {
  const t = useTranslations('consent');
  const name = usePartnerName(pair);
  return (
    <div className={styles.matchCode}>
      <p>
        {t('matchCode')} <strong>{`${pair.match_code.slice(0, 3)} ${pair.match_code.slice(3)}`}</strong>
      </p>
      <Hint>{t('matchCodeHint', { name })}</Hint>
      {children}
    </div>
  );
}
