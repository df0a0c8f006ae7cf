import { type LatLng, latLng, latLngBounds, type Map as LeafletMap, type Point as Pixel, point } from 'leaflet';
import type { Fix } from '../../lib/geo.ts';

const MAX_FOLLOW_ZOOM = 17;
/** Room for a marker with its name, and for the controls. */
const MARGIN_PX = 64;
const SMALLEST_OPENING_PX = 110;
/** About what a small phone shows of the map once its sheet is lowered. */
const UNCOVERED_PX = 220;

/** Whether the sheet leaves too little of the map to show anybody. */
export function isCovered(opening: HTMLElement): boolean {
  return opening.clientHeight < SMALLEST_OPENING_PX;
}

/** How far to stay from the map's edges to be well inside the opening: the part that the sheet leaves free. */
export function paddingFor(
  map: LeafletMap,
  opening: HTMLElement,
  minHeightPx = 0,
): { paddingTopLeft: Pixel; paddingBottomRight: Pixel } {
  const [whole, free] = [map.getContainer().getBoundingClientRect(), opening.getBoundingClientRect()];
  const heightPx = Math.max(free.height, minHeightPx);
  const margin = point(Math.min(MARGIN_PX, free.width / 3), Math.min(MARGIN_PX, heightPx / 2.6));
  return {
    paddingTopLeft: margin.add([free.left - whole.left, free.top - whole.top]),
    paddingBottomRight: margin.add([whole.right - free.right, whole.bottom - free.top - heightPx]),
  };
}

export function middleOf(map: LeafletMap, opening: HTMLElement): LatLng {
  const { paddingTopLeft, paddingBottomRight } = paddingFor(map, opening);
  return map.containerPointToLatLng(map.getSize().add(paddingTopLeft).subtract(paddingBottomRight).divideBy(2));
}

/** Several people who are in view already stay as they are, so that the map does not swim with every step. */
export function fit(map: LeafletMap, opening: HTMLElement, fixes: Fix[], isAnimated: boolean): void {
  const bounds = latLngBounds([]);
  for (const fix of fixes) bounds.extend(latLng(fix.lat, fix.lon).toBounds(2 * (fix.accuracy_m ?? 0)));
  if (!bounds.isValid()) return;
  const padding = paddingFor(map, opening, isCovered(opening) ? UNCOVERED_PX : 0);
  const { paddingTopLeft, paddingBottomRight } = padding;
  const zoom = Math.min(MAX_FOLLOW_ZOOM, map.getBoundsZoom(bounds, false, paddingTopLeft.add(paddingBottomRight)));
  const inView = latLngBounds(
    map.containerPointToLatLng(paddingTopLeft),
    map.containerPointToLatLng(map.getSize().subtract(paddingBottomRight)),
  );
  if (fixes.length > 1 && zoom === map.getZoom() && inView.contains(bounds)) return;
  map.fitBounds(bounds, {
    ...padding,
    maxZoom: MAX_FOLLOW_ZOOM,
    // Left open, Leaflet animates only the short moves.
    animate: isAnimated ? undefined : false,
    duration: 0.7,
  });
}
