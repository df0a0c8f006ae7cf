import { type LeafletEvent, type Marker as LeafletMarker } from 'leaflet';
import { Flag } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useMemo, useRef } from 'react';
import { createPortal } from 'react-dom';
import { Marker, useMap, useMapEvent } from 'react-leaflet';
import { useTranslations } from 'use-intl';
import type { Point } from '../../../lib/geo.ts';
import { useIcon } from '../use-icon.ts';
import { paddingFor } from '../view.ts';
import styles from './meeting.module.css';

const STEP_PX = 16;
const STEPS: Partial<Record<string, [number, number]>> = {
  ArrowUp: [0, -STEP_PX],
  ArrowDown: [0, STEP_PX],
  ArrowLeft: [-STEP_PX, 0],
  ArrowRight: [STEP_PX, 0],
};

export function MeetingPin({ point }: { point: Point }): ReactNode {
  const t = useTranslations('map.meeting');
  const { element, icon } = useIcon();
  return (
    <>
      <Marker position={[point.lat, point.lon]} icon={icon} interactive={false} keyboard={false} zIndexOffset={500} />
      {createPortal(
        <figure className={styles.pin} aria-label={t('title')}>
          <Flag />
        </figure>,
        element,
      )}
    </>
  );
}

interface Props {
  point: Point;
  /** The part of the map that nothing covers. */
  opening: HTMLElement;
  onMove: (point: Point) => void;
  onDone: () => void;
  onCancel: () => void;
}

/** The pin being placed: by a tap on the map, by dragging, or with the arrow keys. */
export function DraftPin({ point: { lat, lon }, opening, onMove, onDone, onCancel }: Props): ReactNode {
  const t = useTranslations('map.meeting');
  const map = useMap();
  const { element, icon } = useIcon();
  const pinRef = useRef<HTMLButtonElement>(null);
  // A new object would put the pin back in the middle of a drag.
  const place = useMemo(() => ({ lat, lng: lon }), [lat, lon]);
  const moveTo = (to: { lat: number; lng: number }): void => onMove({ lat: to.lat, lon: to.lng });

  useMapEvent('click', ({ latlng }) => moveTo(latlng));
  useEffect(() => pinRef.current?.focus({ preventScroll: true }), []);
  useEffect(() => {
    // Fires once at the start, and again when the sheet or an on-screen keyboard takes room.
    const resizes = new ResizeObserver(() => map.panInside(place, { ...paddingFor(map, opening), animate: false }));
    resizes.observe(opening);
    return () => resizes.disconnect();
  }, [map, opening, place]);

  function onKeyDown(event: KeyboardEvent): void {
    const step = STEPS[event.key];
    if (step) moveTo(map.unproject(map.project(place).add(step)));
    else if (event.key === 'Enter') onDone();
    else if (event.key === 'Escape') onCancel();
    else return;
    event.preventDefault();
  }

  return (
    <>
      <Marker
        position={place}
        icon={icon}
        draggable
        keyboard={false}
        zIndexOffset={5000}
        // With no click listener, Leaflet would hand a tap on the pin to the map under it.
        eventHandlers={{
          click: () => undefined,
          dragend: ({ target }: LeafletEvent) => moveTo((target as LeafletMarker).getLatLng()),
        }}
      />
      {createPortal(
        <button ref={pinRef} type="button" className={styles.pin} aria-label={t('pin')} onKeyDown={onKeyDown}>
          <Flag />
        </button>,
        element,
      )}
    </>
  );
}
