import fc from 'fast-check';
import geodesic from 'geographiclib-geodesic';
import { expect, test } from 'vitest';
import { compassPoint, distanceM, longitudeNear } from '../../../web/src/lib/geo.ts';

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
