import type { Map as LeafletMap } from 'leaflet';
import { useEffect, useEffectEvent, useRef } from 'react';
import type { Fix } from '../../lib/geo.ts';
import { REDUCED_MOTION, useMedia } from '../../lib/use-media.ts';
import { fit, isCovered } from './view.ts';

const MOVE_KEYS = /^(Arrow.*|[-+=_])$/;

/** Keeps the fixes in the opening, and reports when the person moves the map themselves. */
export function useFollowing(map: LeafletMap, opening: HTMLElement, fixes: Fix[], onGesture: () => void): void {
  const isStill = useMedia(REDUCED_MOTION);
  const zooming = useRef({ isBusy: false, isFitWanted: false });
  const hasBeenInView = useRef(false);
  const release = useEffectEvent(onGesture);
  const refit = useEffectEvent((isAnimated: boolean) => {
    // Leaflet drops a new view that arrives during a zoom animation, so it waits for the end.
    zooming.current.isFitWanted = zooming.current.isBusy;
    if (zooming.current.isBusy || fixes.length === 0) return;
    // Under a sheet that is pulled up the map stays as it was, unless it has yet to show anybody.
    if (isCovered(opening) && hasBeenInView.current) return;
    hasBeenInView.current = !isCovered(opening);
    fit(map, opening, fixes, isAnimated && !isStill);
  });

  useEffect(() => {
    const container = map.getContainer();
    const ended = new AbortController();
    const options = { signal: ended.signal, capture: true, passive: true };
    const onGestureStart = (): void => release();
    const handlers = {
      dragstart: onGestureStart,
      dblclick: onGestureStart,
      boxzoomstart: onGestureStart,
      zoomanim: () => (zooming.current.isBusy = true),
      moveend: () => {
        zooming.current.isBusy = false;
        if (zooming.current.isFitWanted) refit(true);
      },
    };
    map.on(handlers);
    // Leaflet's zoom events do not say who zoomed, so listen for the gestures themselves.
    container.addEventListener('wheel', onGestureStart, options);
    container.addEventListener('touchmove', onGestureStart, options);
    container.addEventListener('keydown', ({ key }) => MOVE_KEYS.test(key) && release(), options);
    const resizes = new ResizeObserver(() => {
      map.invalidateSize({ pan: false });
      refit(false);
    });
    resizes.observe(container);
    resizes.observe(opening);
    return () => {
      map.off(handlers);
      ended.abort();
      resizes.disconnect();
    };
  }, [map, opening]);

  // By value, because each drawing brings new objects.
  const places = fixes.map(({ lat, lon, accuracy_m }) => [lat, lon, accuracy_m]).join();
  useEffect(() => refit(true), [places]);
}
