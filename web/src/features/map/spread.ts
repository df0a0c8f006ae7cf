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

const [NO_OFFSET = { x: 0, y: 0 }] = OFFSETS;

/**
 * How far to move each marker so that it covers no other. The same offset is always the same object.
 * A marker keeps its offset from `before` until its own spot is free, or else one step would shuffle a whole crowd.
 */
export function spread(points: Pixel[], before: (Pixel | undefined)[] = []): Pixel[] {
  const placed = new Map<number, Pixel>();

  /** At the first of these offsets that has room. */
  function place({ x, y }: Pixel, index: number, choices: Pixel[]): Pixel | undefined {
    placed.delete(index);
    const others = [...placed.values()];
    const offset = choices.find((choice) =>
      others.every((other) => Math.abs(x + choice.x - other.x) >= ROOM.x || Math.abs(y + choice.y - other.y) >= ROOM.y),
    );
    if (offset) placed.set(index, { x: x + offset.x, y: y + offset.y });
    return offset;
  }

  const kept = points.map((point, index) => place(point, index, [before[index] ?? NO_OFFSET]));
  return points.map(
    (point, index) => place(point, index, kept[index] ? [NO_OFFSET, kept[index]] : OFFSETS) ?? NO_OFFSET,
  );
}

/** `spread` for one map, which remembers each marker's offset by its key. */
export function createSpreader(): (markers: (Pixel & { key: string })[]) => Pixel[] {
  let last = new Map<string, Pixel | undefined>();
  return (markers) => {
    const offsets = spread(
      markers,
      markers.map(({ key }) => last.get(key)),
    );
    last = new Map(markers.map(({ key }, index) => [key, offsets[index]]));
    return offsets;
  };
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
