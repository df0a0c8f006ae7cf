import { ArrowLeft } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Link } from 'wouter';
import styles from './page.module.css';

interface HeadingProps {
  title?: string;
  subtitle?: string;
  backTo?: string;
}

interface Props extends HeadingProps {
  children: ReactNode;
}

function Heading({ title, subtitle, backTo }: HeadingProps): ReactNode {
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

/** A screen filled by a map, with a sheet on phones and a side panel on desktops. */
export function MapPage({ map, children, ...heading }: Props & { map: ReactNode }): ReactNode {
  return (
    <main className={styles.mapPage}>
      <div className={styles.sheet}>
        <Heading {...heading} />
        {children}
      </div>
      <div className={styles.map}>{map}</div>
    </main>
  );
}
