import { latLng, latLngBounds } from 'leaflet';
import { LocateFixed } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { createPortal } from 'react-dom';
import { useMap } from 'react-leaflet';
import { useTranslations } from 'use-intl';
import type { Fix } from '../../lib/geo.ts';
import { Button } from '../../ui/button.tsx';
import styles from './map.module.css';

const MAX_FOLLOW_ZOOM = 17;
const PADDING_PX = 64;
const MOVE_KEYS = /^(Arrow.*|[-+=_])$/;

/** Keeps everyone in view until the person moves the map themselves, and then offers the way back. */
export function Follow({ fixes }: { fixes: Fix[] }): ReactNode {
  const t = useTranslations('map');
  const map = useMap();
  const [isFollowing, setIsFollowing] = useState(true);

  useEffect(() => {
    const container = map.getContainer();
    const ended = new AbortController();
    const options = { signal: ended.signal, capture: true, passive: true };
    const release = (): void => setIsFollowing(false);
    // Leaflet's zoom events do not say who zoomed, so listen for the gestures themselves.
    map.on('dragstart dblclick', release);
    container.addEventListener('wheel', release, options);
    container.addEventListener('touchmove', release, options);
    container.addEventListener('keydown', ({ key }) => MOVE_KEYS.test(key) && release(), options);
    map.zoomControl?.getContainer()?.addEventListener('click', release, options);
    const resizes = new ResizeObserver(() => map.invalidateSize());
    resizes.observe(container);
    return () => {
      map.off('dragstart dblclick', release);
      ended.abort();
      resizes.disconnect();
    };
  }, [map]);

  useEffect(() => {
    if (!isFollowing || fixes.length === 0) return undefined;
    const bounds = latLngBounds([]);
    for (const fix of fixes) bounds.extend(latLng(fix.lat, fix.lon).toBounds(2 * (fix.accuracy_m ?? 0)));
    // Not animated: Leaflet drops a new view that arrives during a zoom animation.
    const fit = (): void => {
      map.fitBounds(bounds, {
        padding: [PADDING_PX, PADDING_PX],
        maxZoom: MAX_FOLLOW_ZOOM,
        animate: false,
      });
    };
    fit();
    map.on('resize', fit);
    return () => {
      map.off('resize', fit);
    };
  }, [map, fixes, isFollowing]);

  // Beside the map rather than in it, where Leaflet would take its clicks and keys.
  const frame = map.getContainer().parentElement;
  if (isFollowing || !frame) return null;
  return createPortal(
    <div className={styles.follow}>
      <Button onClick={() => setIsFollowing(true)}>
        <LocateFixed />
        {t('follow')}
      </Button>
    </div>,
    frame,
  );
}
