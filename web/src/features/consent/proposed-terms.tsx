import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { Terms } from '../../device/schemas.ts';
import { useDurationText } from '../../i18n/use-duration-text.ts';
import { Hint } from '../../ui/layout.tsx';
import styles from './consent.module.css';

interface Props {
  name: string;
  terms: Terms;
  isMyOffer?: boolean;
}

export function ProposedTerms({ name, terms, isMyOffer }: Props): ReactNode {
  const t = useTranslations('consent');
  const duration = useDurationText()(terms.duration_s);
  return (
    <>
      <p className={styles.request}>{t(isMyOffer ? 'myOffer' : `request.${terms.direction}`, { name, duration })}</p>
      <Hint>{t('nothingYet')}</Hint>
    </>
  );
}
