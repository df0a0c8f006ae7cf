// Where to draw people so that all can be seen and tapped.
import { longitudeNear } from '../../lib/geo.ts';

export interface Pixel {
  x: number;
  y: number;
}

/** A face with its name under it. */
const ROOM: Pixel = { x: 56, y: 68 };
const STEP_PX = 14;
const RINGS = 24;

/** Every offset worth trying, nearest first. Sideways wins a tie, since it hides no name. */
const OFFSETS: Pixel[] = Array.from({ length: (2 * RINGS + 1) ** 2 }, (_, index) => ({
  x: ((index % (2 * RINGS + 1)) - RINGS) * STEP_PX,
  y: (Math.floor(index / (2 * RINGS + 1)) - RINGS) * STEP_PX,
})).toSorted((a, b) => Math.hypot(a.x, a.y * 1.01) - Math.hypot(b.x, b.y * 1.01));

const NO_OFFSET: Pixel = { x: 0, y: 0 };

/** How far to move each marker so that it covers no earlier one. The same offset is always the same object. */
export function spread(points: Pixel[]): Pixel[] {
  const placed: Pixel[] = [];
  return points.map(({ x, y }) => {
    const isFree = (offset: Pixel): boolean =>
      placed.every((other) => Math.abs(x + offset.x - other.x) >= ROOM.x || Math.abs(y + offset.y - other.y) >= ROOM.y);
    const offset = OFFSETS.find(isFree) ?? NO_OFFSET;
    placed.push({ x: x + offset.x, y: y + offset.y });
    return offset;
  });
}

/** The middle of the narrowest stretch of longitudes that holds them all, on the same copy of the world as `near`. */
export function middleLongitude(longitudes: number[], near: number): number {
  const sorted = longitudes.toSorted((a, b) => a - b);
  let widest = { gap: -1, middle: near };
  sorted.forEach((lon, index) => {
    const gap = (sorted[index + 1] ?? (sorted[0] ?? lon) + 360) - lon;
    if (gap > widest.gap) widest = { gap, middle: lon + gap / 2 + 180 };
  });
  return longitudeNear(widest.middle, near);
}
