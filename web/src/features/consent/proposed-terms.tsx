import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { Terms } from '../../api/schemas.ts';
import { useDurationText } from '../../i18n/use-duration-text.ts';
import { Hint } from '../../ui/layout.tsx';
import styles from './consent.module.css';

export function ProposedTerms({ name, terms }: { name: string; terms: Terms }): ReactNode {
  const t = useTranslations('consent');
  const duration = useDurationText()(terms.duration_s);
  return (
    <>
      <p className={styles.request}>{t(`request.${terms.direction}`, { name, duration })}</p>
      <Hint>{t('nothingYet')}</Hint>
    </>
  );
}
