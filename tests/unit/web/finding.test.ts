import { expect, test } from 'vitest';
import { lengthText } from '../../../web/src/features/map/lengths.ts';
import { mapsUrl } from '../../../web/src/features/map/maps-url.ts';
import { roughDistanceM } from '../../../web/src/features/map/rough.ts';
import { walkS, wayBetween } from '../../../web/src/features/map/way.ts';

test.each([
  [999.4, 'en-GB', '999 m'],
  [999.6, 'en-GB', '0.6 mi'],
  [999.6, 'en-IE', '1 km'],
  [1112, 'nl-BE', '1,1 km'],
  [11_120, 'en-150', '11 km'],
  [100, 'en-US', '328 ft'],
  [100, 'en', '328 ft'],
  [1112, 'en-US', '0.7 mi'],
  [1112, 'nl', '1,1 km'],
])('%d m in %s is %s', (metres, locale, text) => {
  expect(lengthText(metres, locale)).toBe(text);
});

test.each([
  [5, 5, 'apart'],
  [20, 13, 'apart'],
  [20, 14, 'veryClose'],
  [null, 40, 'veryClose'],
  [null, null, 'apart'],
  [5, 2000, 'within'],
])('33 m apart with accuracies of %s and %s m is %s', (mine, theirs, kind) => {
  const way = wayBetween({ lat: 10, lon: 20, accuracy_m: mine }, { lat: 10.0003, lon: 20, accuracy_m: theirs });
  expect(way.kind).toBe(kind);
  expect(Math.round(way.distance_m)).toBe(kind === 'within' ? 2038 : 33);
});

test('a walk is at least a minute, rougher when long, and not offered beyond 10 km', () => {
  expect([10, 400, 3000, 10_001].map(walkS)).toEqual([60, 300, 2400, null]);
});

test('the distance to an area comes in steps of 5 km or 3 miles, and not at all nearby', () => {
  expect(roughDistanceM(51_900, 3000, false)).toBe(50_000);
  expect(lengthText(roughDistanceM(51_900, 3000, true)!, 'en-US')).toBe('33 mi');
  expect(roughDistanceM(8000, 3000, false)).toBeNull();
});

test('a link to a maps app has plain decimals, even for a tiny number', () => {
  const point = { lat: 48.5, lon: -1e-6 };
  expect(mapsUrl(point, 'Linux; Android 15')).toBe('geo:48.500000,-0.000001?q=48.500000,-0.000001');
  expect(mapsUrl(point, 'iPhone')).toContain('https://maps.apple.com/?ll=48.500000,-0.000001&');
  expect(mapsUrl(point, 'Windows')).toContain('?mlat=48.500000&mlon=-0.000001#');
});
