import type { ReactNode } from 'react';
import styles from './map-page.module.css';
import { Heading, type HeadingProps } from './page.tsx';

/** A screen filled by a map, with a sheet on phones and a side panel on desktops. */
export function MapPage({ map, children, ...heading }: HeadingProps & { map: ReactNode; children: ReactNode }): ReactNode {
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
