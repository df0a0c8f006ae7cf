import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createSpreader, middleLongitude, spread } from '../../../web/src/features/map/spread.ts';
import { longitudeNear } from '../../../web/src/lib/geo.ts';

const FACE = { width: 56, height: 68 };
const within = (sizePx: number) => fc.record({ x: fc.nat(sizePx), y: fc.nat(sizePx) });

test.each([0, 40, 400, 4000])('no two of up to 51 markers within %i px overlap, and the first stays put', (sizePx) => {
  fc.assert(
    fc.property(fc.array(within(sizePx), { minLength: 1, maxLength: 51, size: 'max' }), (points) => {
      // As after everyone has changed places, but for the first.
      const before = spread(points).toReversed().with(0, { x: 0, y: 0 });
      const offsets = spread(points, points.length % 2 ? before : []);
      const drawn = points.map(({ x, y }, index) => ({ x: x + offsets[index].x, y: y + offsets[index].y }));
      const overlapping = drawn.filter((one, index) =>
        drawn.slice(0, index).some(({ x, y }) => Math.abs(one.x - x) < FACE.width && Math.abs(one.y - y) < FACE.height),
      );
      expect([overlapping, drawn[0]]).toEqual([[], { ...points[0] }]);
    }),
    { seed: 1, numRuns: 25 },
  );
});

test('a marker with room is not moved, and one without goes sideways, by the same object each time', () => {
  const points = [0, 0, 500].map((x) => ({ x, y: 0 }));
  const [, aside, alone] = spread(points);
  expect([Math.abs(aside.x), aside.y, alone]).toEqual([FACE.width, 0, { x: 0, y: 0 }]);
  expect(spread(points)[1]).toBe(aside);
});

test('in a crowd, one who leaves or takes a step moves nobody else, and a marker goes home when it can', () => {
  const next = createSpreader();
  const crowd = Array.from({ length: 20 }, (_, index) => ({ x: 0, y: 0, key: String(index) }));
  const offsets = next(crowd);
  expect(next(crowd.toSpliced(1, 1))).toEqual(offsets.toSpliced(1, 1));
  const stepped = crowd.toSpliced(1, 1).with(-1, { ...crowd[19], x: 3 });
  expect(next(stepped).slice(0, -1)).toEqual(offsets.toSpliced(1, 1).slice(0, -1));
  expect(next([crowd[5]])).toEqual([{ x: 0, y: 0 }]);
});

test.each([
  ['nobody', [], 12, 12],
  ['one person', [4], 0, 4],
  ['either side of the date line, seen from the east', [179, -179], 170, 180],
  ['either side of the date line, seen from the west', [179, -179], -170, -180],
  ['Ghent and Perth', [4, 116], 0, 60],
  ['Tokyo and San Francisco', [140, -122], 100, 189],
  ['a map that was dragged once round the world', [3, 5], 360, 364],
])('the middle of %s', (_, longitudes, near, middle) => {
  expect(middleLongitude(longitudes, near)).toBeCloseTo(middle);
});

test('everyone is drawn in the narrowest stretch that holds them all', () => {
  const longitudes = fc.array(fc.integer({ min: -180, max: 180 }), { minLength: 1, maxLength: 8 });
  fc.assert(
    fc.property(longitudes, fc.integer({ min: -720, max: 720 }), (all, near) => {
      const drawn = all.map((lon) => longitudeNear(lon, middleLongitude(all, near)));
      const eastwardFrom = (start: number) => Math.max(...all.map((lon) => (lon - start + 360) % 360));
      expect(Math.max(...drawn) - Math.min(...drawn)).toBe(Math.min(...all.map(eastwardFrom)));
    }),
    { seed: 1, numRuns: 300 },
  );
});
