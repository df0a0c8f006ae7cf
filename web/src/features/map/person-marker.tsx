import type { ReactNode } from 'react';
import { createPortal } from 'react-dom';
import { Circle, Marker } from 'react-leaflet';
import type { Fix } from '../../lib/geo.ts';
import { initial } from '../../lib/initial.ts';
import styles from './marker.module.css';
import { useGlide } from './use-glide.ts';
import { useIcon } from './use-icon.ts';

interface Props {
  fix: Fix;
  name: string;
  /** What the marker is, for screen readers. */
  label: string;
  /** An area gets a name and a circle but no dot: its centre is not where the person is. */
  kind: 'own' | 'partner' | 'area';
  isStale?: boolean;
}

export function PersonMarker({ fix, name, label, kind, isStale = false }: Props): ReactNode {
  const { element, icon } = useIcon();
  const place = useGlide(fix);

  return (
    <>
      {fix.accuracy_m !== null && (
        <Circle
          center={place}
          radius={fix.accuracy_m}
          interactive={false}
          className={kind === 'own' ? styles.ownCircle : styles.partnerCircle}
        />
      )}
      <Marker
        position={place}
        icon={icon}
        interactive={false}
        keyboard={false}
        zIndexOffset={kind === 'own' ? 0 : 1000}
      />
      {createPortal(
        <figure className={styles.marker} aria-label={label} data-kind={kind} data-stale={isStale || undefined}>
          {kind !== 'area' && (
            <span className={styles.dot} aria-hidden>
              {kind === 'partner' && initial(name)}
            </span>
          )}
          <span className={styles.name}>{name}</span>
        </figure>,
        element,
      )}
    </>
  );
}
