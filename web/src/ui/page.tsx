import { ArrowLeft } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Link } from 'wouter';
import styles from './page.module.css';

export interface HeadingProps {
  title?: string;
  subtitle?: string;
  backTo?: string;
}

interface Props extends HeadingProps {
  children: ReactNode;
}

export function Heading({ title, subtitle, backTo }: HeadingProps): ReactNode {
  const t = useTranslations('common');
  if (title === undefined) return null;
  return (
    <div className={styles.heading}>
      {backTo && (
        <Link href={backTo} className={styles.back} aria-label={t('back')}>
          <ArrowLeft />
        </Link>
      )}
      <div>
        <h1>{title}</h1>
        {subtitle && <p className={styles.subtitle}>{subtitle}</p>}
      </div>
    </div>
  );
}

/** A screen of one column. */
export function Page({ children, ...heading }: Props): ReactNode {
  return (
    <main className={styles.page}>
      <div className={styles.column}>
        <Heading {...heading} />
        {children}
      </div>
    </main>
  );
}
