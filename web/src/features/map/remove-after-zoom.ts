import type { Map as LeafletMap } from 'leaflet';

/**
 * Makes `map.remove()` wait for the end of a zoom. Leaflet 1.9 ends one from a timer, which throws on a removed map.
 * React takes the map off the screen at once all the same.
 */
export function removeAfterZoom(map: LeafletMap): void {
  const remove = map.remove.bind(map);
  let isZooming = false;
  map.on({ zoomstart: () => (isZooming = true), zoomend: () => (isZooming = false) });
  // Not in the event itself, after which Leaflet still uses the map.
  map.remove = () => (isZooming ? map.once('zoomend', () => setTimeout(remove)) : remove());
}
