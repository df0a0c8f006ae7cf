export interface Point {
  lat: number;
  lon: number;
}

/** A reading of this device's own sensor. */
export interface Fix extends Point {
  accuracy_m: number | null;
}

const EARTH_RADIUS_M = 6_371_008.8;
const RADIANS = Math.PI / 180;
const COMPASS_POINTS = ['n', 'ne', 'e', 'se', 's', 'sw', 'w', 'nw'] as const;

export function distanceM(from: Point, to: Point): number {
  const haversine =
    Math.sin(((to.lat - from.lat) * RADIANS) / 2) ** 2 +
    Math.cos(from.lat * RADIANS) * Math.cos(to.lat * RADIANS) * Math.sin(((to.lon - from.lon) * RADIANS) / 2) ** 2;
  return 2 * EARTH_RADIUS_M * Math.asin(Math.min(1, Math.sqrt(haversine)));
}

/** The direction to set off in, clockwise from north. */
export function bearingDeg(from: Point, to: Point): number {
  const [fromLat, toLat, lonStep] = [from.lat * RADIANS, to.lat * RADIANS, (to.lon - from.lon) * RADIANS];
  const east = Math.sin(lonStep) * Math.cos(toLat);
  const north = Math.cos(fromLat) * Math.sin(toLat) - Math.sin(fromLat) * Math.cos(toLat) * Math.cos(lonStep);
  return (Math.atan2(east, north) / RADIANS + 360) % 360;
}

export function compassPoint(from: Point, to: Point): (typeof COMPASS_POINTS)[number] {
  return COMPASS_POINTS[Math.round(bearingDeg(from, to) / 45) % 8] ?? 'n';
}

/** The same meridian, written within 180° of another, so that neighbours across the date line are drawn together. */
export function longitudeNear(lon: number, referenceLon: number): number {
  return lon - 360 * Math.round((lon - referenceLon) / 360);
}
