import fc from 'fast-check';
import geodesic from 'geographiclib-geodesic';
import { expect, test } from 'vitest';
import { bearingDeg, compassPoint, distanceM, longitudeNear } from '../../../web/src/lib/geo.ts';

const point = fc.record({
  lat: fc.double({ min: -90, max: 90, noNaN: true }),
  lon: fc.double({ min: -180, max: 180, noNaN: true }),
});

test('distances are within 0.6% of the WGS84 geodesic', () => {
  fc.assert(
    fc.property(point, point, (from, to) => {
      const trueM = geodesic.Geodesic.WGS84.Inverse(from.lat, from.lon, to.lat, to.lon).s12!;
      expect(Math.abs(distanceM(from, to) - trueM)).toBeLessThan(trueM * 0.006 + 0.5);
    }),
    { seed: 1, numRuns: 500 },
  );
});

const awkward = fc.record({
  lat: fc.constantFrom(-90, -89.999, 0, 89.999, 90),
  lon: fc.constantFrom(-180, -179.999, 0, 179.999, 180),
});

test('a way of up to 10,000 km has the geodesic’s length and bearing, also at 180° and the poles', () => {
  const way = fc.record({
    from: fc.oneof(point, awkward),
    azimuthDeg: fc.integer({ min: 0, max: 359 }),
    lengthM: fc.oneof(fc.integer({ min: 5, max: 5000 }), fc.integer({ min: 5000, max: 10_000_000 })),
  });
  fc.assert(
    fc.property(way, ({ from, azimuthDeg, lengthM }) => {
      const end = geodesic.Geodesic.WGS84.Direct(from.lat, from.lon, azimuthDeg, lengthM);
      const to = { lat: end.lat2!, lon: end.lon2! };
      expect(Math.abs(distanceM(from, to) - lengthM)).toBeLessThan(lengthM * 0.006);
      expect(Math.abs(((bearingDeg(from, to) - azimuthDeg + 540) % 360) - 180)).toBeLessThan(0.25);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test('neighbours across the date line are near each other', () => {
  const [west, east] = [
    { lat: -16.8, lon: 179.999 },
    { lat: -16.8, lon: -179.999 },
  ];
  expect(Math.round(distanceM(west, east))).toBe(213);
  expect(compassPoint(west, east)).toBe('e');
  expect(compassPoint(east, west)).toBe('w');
  expect(longitudeNear(west.lon, east.lon)).toBeCloseTo(-180.001, 6);
});
