import type { Point } from '../../lib/geo.ts';

/** Opens a point in the device's maps app, or else on OpenStreetMap. It holds no name and no note. */
export function mapsUrl(point: Point, userAgent: string): string {
  const [lat, lon] = [point.lat.toFixed(6), point.lon.toFixed(6)];
  if (/Android/.test(userAgent)) return `geo:${lat},${lon}?q=${lat},${lon}`;
  if (/iPhone|iPad|Macintosh/.test(userAgent)) return `https://maps.apple.com/?ll=${lat},${lon}&q=${lat},${lon}`;
  return `https://www.openstreetmap.org/?mlat=${lat}&mlon=${lon}#map=17/${lat}/${lon}`;
}
