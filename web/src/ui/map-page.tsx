import { type PointerEvent, type ReactNode, useRef } from 'react';
import { useTranslations } from 'use-intl';
import styles from './map-page.module.css';

const DRAG_PX = 24;

interface Props {
  /** Gets the box that the sheet leaves free. */
  map: ReactNode;
  children: ReactNode;
  isExpanded: boolean;
  /** Absent when the sheet has nothing more to show. */
  onExpand?: (isExpanded: boolean) => void;
}

/** A screen filled by a map, with a sheet on phones and a side panel on desktops. */
export function MapPage({ map, children, isExpanded, onExpand }: Props): ReactNode {
  const t = useTranslations('map');
  const wasDragged = useRef(false);

  function startDrag({ clientY: startY, target }: PointerEvent): void {
    wasDragged.current = false;
    if (!(target instanceof Element && target.closest('[data-drags-sheet]'))) return;
    const ended = new AbortController();
    const options = { signal: ended.signal };
    const onMove = ({ clientY }: { clientY: number }): void => {
      if (Math.abs(clientY - startY) < DRAG_PX) return;
      wasDragged.current = true;
      onExpand?.(clientY < startY);
    };
    window.addEventListener('pointermove', onMove, options);
    window.addEventListener('pointerup', () => ended.abort(), options);
    window.addEventListener('pointercancel', () => ended.abort(), options);
  }

  return (
    <main className={styles.page}>
      <div className={styles.sheet} data-expanded={isExpanded || undefined} onPointerDown={startDrag}>
        {onExpand && (
          <button
            type="button"
            className={styles.grip}
            data-drags-sheet
            aria-label={t('more')}
            aria-expanded={isExpanded}
            onClick={({ detail }) => {
              // A drag that ends on this button is no tap. A key press has no click count.
              if (detail === 0 || !wasDragged.current) onExpand(!isExpanded);
            }}
          />
        )}
        <div className={styles.body}>{children}</div>
      </div>
      <div className={styles.map}>{map}</div>
    </main>
  );
}

/** The main buttons and links of a card, as a row of tiles. */
export function Tiles({ children }: { children: ReactNode }): ReactNode {
  return <div className={styles.tiles}>{children}</div>;
}
