import { ChevronUp } from 'lucide-react';
import { type PointerEvent, type ReactNode, useId, useRef, useState } from 'react';
import { useTranslations } from 'use-intl';
import styles from './map-page.module.css';
import { Heading, type HeadingProps } from './page.tsx';

const DRAG_PX = 24;

interface Props extends HeadingProps {
  /** Gets the box that the sheet leaves free. What it positions absolutely also runs under the sheet. */
  map: ReactNode;
  children: ReactNode;
  /** On a phone, shown once the sheet is expanded. */
  more: ReactNode;
  /** Takes the place of everything in the sheet, which keeps its state meanwhile. */
  task: ReactNode;
}

/** A screen filled by a map, with a sheet on phones and a side panel on desktops. */
export function MapPage({ map, children, more, task, ...heading }: Props): ReactNode {
  const t = useTranslations('map');
  const moreId = useId();
  const [isExpanded, setIsExpanded] = useState(false);
  const wasDragged = useRef(false);

  function startDrag({ clientY: startY }: PointerEvent): void {
    const ended = new AbortController();
    const options = { signal: ended.signal };
    const onMove = ({ clientY }: { clientY: number }): void => {
      if (Math.abs(clientY - startY) < DRAG_PX) return;
      wasDragged.current = true;
      setIsExpanded(clientY < startY);
    };
    wasDragged.current = false;
    window.addEventListener('pointermove', onMove, options);
    window.addEventListener('pointerup', () => ended.abort(), options);
    window.addEventListener('pointercancel', () => ended.abort(), options);
  }

  return (
    <main className={styles.page}>
      <div className={styles.layout}>
        <div className={styles.sheet} data-expanded={isExpanded || undefined} data-task={Boolean(task) || undefined}>
          <div className={styles.top} onPointerDown={startDrag}>
            <Heading {...heading} />
            <button
              type="button"
              className={styles.toggle}
              aria-label={t('more')}
              aria-expanded={isExpanded}
              aria-controls={moreId}
              onClick={({ detail }) => {
                // A drag that ends on this button is no tap. A key press has no click count.
                if (detail === 0 || !wasDragged.current) setIsExpanded(!isExpanded);
              }}
            >
              <ChevronUp />
            </button>
          </div>
          {task && <div className={styles.body}>{task}</div>}
          <div className={styles.body} hidden={Boolean(task)}>
            {children}
            <div id={moreId} className={styles.more}>
              <div>{more}</div>
            </div>
          </div>
        </div>
        <div className={styles.map}>{map}</div>
      </div>
    </main>
  );
}

/** The main buttons and links of a sheet, as a row of tiles. */
export function SheetActions({ children }: { children: ReactNode }): ReactNode {
  return <div className={styles.actions}>{children}</div>;
}
