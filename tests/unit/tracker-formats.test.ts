import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readFix } from '../../supabase/functions/track/formats.ts';
import { createPace } from '../../supabase/functions/track/pace.ts';
import { FORMAT_NAMES, FORMATS } from '../support/trackers.ts';

const SEEDED = { seed: 20_261_225, numRuns: 1000 };
const key = '0123456789abcdef'.repeat(2);
const NOON_MS = Date.UTC(2026, 11, 25, 12);
const authorization = `Basic ${btoa(`anna:${key}`)}`;

const fromQuery = (query: string) => readFix({ authorization: null, query: `?id=${key}&${query}`, body: '' });
const fromJson = (json: object) => readFix({ authorization, query: '', body: JSON.stringify(json) });

test.each(FORMAT_NAMES)('any fix comes through %s unchanged', (format) => {
  const degrees = (max: number) => fc.double({ min: -max, max, noNaN: true }).map((value) => value + 0);
  const anyFix = fc.record({
    key: fc.constant(key),
    lat: degrees(90),
    lon: degrees(180),
    accuracy_m: fc.option(fc.integer({ min: 1, max: 5000 }), { nil: undefined }),
    taken_at_ms: fc.nat(1e8).map((seconds) => NOON_MS + seconds * 1000),
  });
  fc.assert(
    fc.property(anyFix, (fix) => {
      const post = FORMATS[format](fix);
      const read = readFix({ ...post, authorization: new Headers(post.headers).get('authorization') });
      expect(read).toEqual({ ...fix, accuracy_m: fix.accuracy_m ?? null });
    }),
    SEEDED,
  );
});

test.each([
  `${NOON_MS / 1000}`,
  `${NOON_MS}`,
  '2026-12-25T12:00:00Z',
  '2026-12-25T13:00:00%2B01:00',
  '2026-12-25T13:00:00+01:00',
])('the time %s is noon', (timestamp) =>
  expect(fromQuery(`lat=1&lon=2&timestamp=${timestamp}`)?.taken_at_ms).toBe(NOON_MS),
);

test.each([
  'lat=48,5&lon=2&timestamp=1',
  'lat=NaN&lon=2&timestamp=1',
  'lat=0x30&lon=2&timestamp=1',
  'lat=1e999&lon=2&timestamp=1',
  'lat=&lon=2&timestamp=1',
  'timestamp=1&notificationToken=abc',
  'lat=1&lon=2',
  'lat=1&lon=2&timestamp=2026-12-25T12:00:00',
])('%s is no fix', (query) => expect(fromQuery(query)).toBeNull());

test.each([
  { _type: 'waypoint', lat: 1, lon: 2, tst: 1 },
  { _type: 'transition', lat: 1, lon: 2, tst: 1 },
  { _type: 'location', lat: null, lon: 2, tst: 1 },
  { device_id: key, location: { timestamp: '2026-12-25T12:00:00Z' } },
])('%j is no fix', (json) => expect(fromJson(json)).toBeNull());

test('a key may be typed in capitals, with spaces around it', () => {
  const body = `id=+${key.toUpperCase()}+&lat=1&lon=2&timestamp=1`;
  expect(readFix({ authorization: null, query: '', body })?.key).toBe(key);
});

test('any post is either dropped or read as finite numbers', () => {
  const odd = fc.oneof(
    fc.jsonValue(),
    fc.double(),
    fc.double().map(String),
    fc.constantFrom(key, '1e999', '-1e308', 12),
  );
  const oddFields = (...names: string[]) =>
    fc.record(Object.fromEntries(names.map((name) => [name, fc.oneof(fc.constant(7), odd)])));
  const anyBody = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.json(),
    oddFields('lat', 'lon', 'acc', 'tst').map((fields) => JSON.stringify({ _type: 'location', ...fields })),
    fc
      .record({
        device_id: odd,
        location: fc.record({ timestamp: odd, coords: oddFields('latitude', 'longitude', 'accuracy') }),
      })
      .map((json) => JSON.stringify(json)),
    oddFields('lat', 'lon', 'accuracy', 'timestamp').map(
      (fields) =>
        `id=${key}&${Object.entries(fields)
          .map(([name, value]) => `${name}=${JSON.stringify(value)}`)
          .join('&')}`,
    ),
  );
  let fixes = 0;
  const anyPost = fc.record({
    authorization: fc.oneof(
      fc.constant(authorization),
      fc.string().map((text) => `Basic ${text}`),
    ),
    query: fc.string(),
    body: anyBody,
  });
  fc.assert(
    fc.property(anyPost, (post) => {
      const fix = readFix(post);
      if (!fix) return;
      fixes += 1;
      expect(Object.keys(fix).sort()).toEqual(['accuracy_m', 'key', 'lat', 'lon', 'taken_at_ms']);
      expect([fix.lat, fix.lon, fix.accuracy_m ?? 0, fix.taken_at_ms].every(Number.isFinite)).toBe(true);
    }),
    { ...SEEDED, numRuns: 5000 },
  );
  expect(fixes).toBeGreaterThan(50);
});

test('a key gets a burst of 300 posts and then one a second, whatever other keys do', () => {
  const mayPost = createPace();
  const allowed = (name: string, nowMs: number) =>
    Array.from({ length: 400 }).filter(() => mayPost(name, nowMs)).length;
  expect([allowed('a', 0), allowed('a', 999), allowed('a', 2000), allowed('b', 2000), allowed('a', 1e9)]).toEqual([
    300, 0, 2, 300, 300,
  ]);
});
