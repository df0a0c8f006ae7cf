import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readReport } from '../../supabase/functions/track/formats.ts';
import { createPace } from '../../supabase/functions/track/pace.ts';
import { FORMAT_NAMES, FORMATS } from '../support/trackers.ts';

const SEEDED = { seed: 20_261_225, numRuns: 1000 };
const key = '0123456789abcdef'.repeat(2);
const NOON_MS = Date.UTC(2026, 11, 25, 12);
const authorization = `Basic ${btoa(`anna:${key}`)}`;

const NO_FIX = { key, alarm: false, lat: null, lon: null, accuracy_m: null, taken_at_ms: null };
const traccar = (more) => ({
  device_id: key,
  location: { timestamp: 1, coords: { latitude: 1, longitude: 2 }, ...more },
});
const ownTracks = (more) => ({ _type: 'location', lat: 1, lon: 2, tst: 1, ...more });

const fromQuery = (query: string) => readReport({ authorization: null, query: `?id=${key}&${query}`, body: '' });
const fromJson = (json: object) => readReport({ authorization, query: '', body: JSON.stringify(json) });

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
      const read = readReport({ ...post, authorization: new Headers(post.headers).get('authorization') });
      expect(read).toEqual({ ...fix, alarm: false, accuracy_m: fix.accuracy_m ?? null });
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
  'location=48.1&timestamp=1',
  'location=48,1,11,5&timestamp=1',
  'lat=1&location=3,4&timestamp=1',
  'lat=1&lon=2&timestamp=1&mock=true',
  'lat=1&lon=2&timestamp=1&valid=false',
  'lat=1&lon=2&timestamp=1&valid=0',
])('%s is reported as no position', (query) => expect(fromQuery(query)).toEqual(NO_FIX));

test.each([
  ownTracks({ lat: null }),
  ownTracks({ t: 'p' }),
  ownTracks({ t: 'l' }),
  ownTracks({ _type: 'waypoint' }),
  ownTracks({ _type: 'transition' }),
  { _type: 'encrypted', data: 'abc' },
  { _type: 'status' },
  traccar({ coords: undefined }),
  traccar({ mock: true }),
])('%j is reported as no position', (json) => expect(fromJson(json)).toEqual(NO_FIX));

test.each([ownTracks({ t: 'p', created_at: 900 }), ownTracks({ t: 'p', m: 1 }), traccar({ mock: false })])(
  '%j is a fix, dated by its own time',
  (json) => expect(fromJson(json)).toMatchObject({ lat: 1, lon: 2, taken_at_ms: 1000 }),
);

test.each([
  ['location=48.1,11.5', { lat: 48.1, lon: 11.5 }],
  ['location=-48.1%2C+11.5', { lat: -48.1, lon: 11.5 }],
  ['lat=1&lon=2&valid=true&mock=false', { lat: 1 }],
  ['lat=1&lon=2&hdop=12.5', { accuracy_m: 12.5 }],
  ['lat=1&lon=2&hdop=0.9&accuracy=8', { accuracy_m: 8 }],
  ['lat=1&lon=2&alarm=sos', { lat: 1, alarm: true }],
  ['alarm=SOS', { lat: null, alarm: true }],
  ['alarm=lowBattery', { alarm: false }],
])('%s is understood', (query, read) => expect(fromQuery(`timestamp=1&${query}`)).toMatchObject(read));

test.each([{ alarm: 'sos' }, { extras: { alarm: 'sos' } }])('%j in JSON is an alarm', (more) => {
  expect(fromJson(traccar(more))).toMatchObject({ lat: 1, alarm: true });
});

test('a key may be typed in capitals, with spaces around it', () => {
  const body = `deviceid=+${key.toUpperCase()}+&lat=1&lon=2&timestamp=1`;
  expect(readReport({ authorization: null, query: '', body })?.key).toBe(key);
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
      const fix = readReport(post);
      if (!fix || fix.lat === null) return;
      fixes += 1;
      expect(Object.keys(fix).sort()).toEqual(['accuracy_m', 'alarm', 'key', 'lat', 'lon', 'taken_at_ms']);
      expect([fix.lat, fix.lon, fix.accuracy_m ?? 0, fix.taken_at_ms].every(Number.isFinite)).toBe(true);
    }),
    { ...SEEDED, numRuns: 5000 },
  );
  expect(fixes).toBeGreaterThan(50);
});

test('a key gets a burst of 300 posts and then 40 a second, whatever other keys do', () => {
  const waitFor = createPace();
  const atOnce = (name: string, nowMs: number) =>
    Array.from({ length: 340 }).filter(() => waitFor(name, nowMs) === 0).length;
  expect([atOnce('a', 0), atOnce('a', 2000), atOnce('b', 2000), atOnce('a', 1e9)]).toEqual([300, 40, 300, 300]);
});
