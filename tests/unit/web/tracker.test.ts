import { expect, test } from 'vitest';
import { ownTracksLink, traccarLink, trackUrl } from '../../../web/src/features/tracker/apps.ts';
import { isPrivateAddress, reachOf } from '../../../web/src/features/tracker/reach.ts';
import {
  endsSoon,
  isWorthRenewing,
  lastingKeyEnd,
  recentAlarmAt,
  standing,
} from '../../../web/src/features/tracker/standing.ts';

const DAY_MS = 86_400_000;
const tracker = { expires_at: 30 * DAY_MS, counts: false };

test.each(['https://samen.example', 'https://samen.example/'])('the address for %s has single slashes', (server) => {
  expect(trackUrl(server)).toBe('https://samen.example/functions/v1/track');
});

test('the OwnTracks link survives URL parsing, locks nothing and allows no commands', () => {
  // In base64 this path has both "+" and "/".
  const url = 'https://samen.example/~~~???/functions/v1/track';
  const link = ownTracksLink(url, 'key');
  expect(link).toMatch(/^owntracks:\/\/\/config\?inline=[\w%]+$/);
  expect(JSON.parse(atob(new URL(link).searchParams.get('inline')!))).toEqual({
    _type: 'configuration',
    mode: 3,
    url,
    auth: true,
    username: 'samen',
    password: 'key',
    cmd: false,
    extendedData: false,
    locatorDisplacement: 0,
    encryptionKey: '',
  });
});

test('the Traccar link survives URL parsing, and does not start the app', () => {
  const url = 'https://samen.example:8443/a&b=c+d/functions/v1/track';
  const link = new URL(traccarLink(url, 'key'));
  expect([link.protocol, link.host]).toEqual(['org.traccar.client:', 'config']);
  expect(Object.fromEntries(link.searchParams)).toEqual({ url, id: 'key', heartbeat: '300' });
});

test('an SOS is shown for a day', () => {
  const alarmed = { ...tracker, last_alarm_at: 1000 };
  expect(recentAlarmAt(alarmed, DAY_MS + 999)).toBe(1000);
  expect(recentAlarmAt(alarmed, DAY_MS + 1000)).toBeNull();
  expect(recentAlarmAt(tracker, 0)).toBeNull();
});

test('the warning starts five days before the end', () => {
  expect(endsSoon(tracker, [], 25 * DAY_MS - 1)).toBe(false);
  expect(endsSoon(tracker, [], 25 * DAY_MS)).toBe(true);
});

test.each([
  [true, 'this_device', true, 'counts'],
  [false, null, false, 'idle'],
  [false, null, true, 'outranked'],
  [false, 'other_device', false, 'outranked'],
  [false, 'this_device', true, 'outranked'],
] as const)('counts %s, sender %s, located %s: %s', (counts, sender, isLocated, expected) => {
  expect(standing({ ...tracker, counts }, sender, isLocated)).toBe(expected);
});

const lasting = (day: number) => ({ share: { my_precision: 'exact', keep_by: day * DAY_MS, ends_at: day * DAY_MS } });

test('beside a lasting share there is no warning, unless another share outlives the key', () => {
  const longer = { share: { my_precision: 'exact', keep_by: null, ends_at: 31 * DAY_MS } };
  const watching = { share: { ...longer.share, my_precision: null } };
  expect(endsSoon(tracker, [lasting(30), watching, { share: null }], 29 * DAY_MS)).toBe(false);
  expect(endsSoon(tracker, [lasting(30), longer], 29 * DAY_MS)).toBe(true);
  expect(endsSoon(tracker, [watching], 29 * DAY_MS)).toBe(true);
});

test('a new key ends with the last lasting share, and not within 30 days', () => {
  expect(lastingKeyEnd([lasting(90), lasting(50)], 0)).toBe(90 * DAY_MS);
  expect(lastingKeyEnd([lasting(10)], 0)).toBe(30 * DAY_MS);
  expect(lastingKeyEnd([{ share: null }], 0)).toBeNull();
});

test('renewing is offered once it gains a day', () => {
  expect(isWorthRenewing(tracker, DAY_MS - 1)).toBe(false);
  expect(isWorthRenewing(tracker, DAY_MS)).toBe(true);
});

const android = { userAgent: 'Mozilla/5.0 (Linux; Android 14)', origin: 'https://samen.example' };

test.each([
  ...['localhost:4180', 'LOCALHOST.', 'samen.localhost', '127.0.0.1', '127.8.9.1', '127.1', '0.0.0.0', '[::1]', '[::]']
    .concat('[::ffff:127.0.0.1]')
    .map((host) => [`https://${host}`, 'loopback']),
  ['http://localhost', 'loopback'],
  ['http://samen.example', 'plainHttp'],
  ['http://192.168.1.20:4180', 'plainHttp'],
  ['https://localhost.example', undefined],
  ['https://127.0.0.1.example', undefined],
  ['https://[2001:db8::1]', undefined],
])('the fault of %s is %s', (origin, fault) => {
  expect(reachOf({}, { ...android, origin }).fault).toBe(fault);
});

test('the address that counts is the one that the app would get', () => {
  const local = { ...android, origin: 'http://localhost:4180' };
  const hosted = { supabaseUrl: 'https://project.example' };
  expect(reachOf({ publicUrl: 'https://samen.example' }, local).serverUrl).toBe('https://samen.example/');
  expect(reachOf({ supabaseUrl: 'http://127.0.0.1:54321' }, android).fault).toBe('loopback');
  expect(reachOf({ ownCertificate: true }, android).fault).toBe('ownCertificate');
  expect(reachOf(hosted, local).serverUrl).toBe('https://project.example/');
  expect(reachOf(hosted, { ...local, userAgent: 'Windows' }).fault).toBe('loopback');
});

test.each([
  ['iPhone; like Mac OS X', { isTouch: true }, { kind: 'homeScreen' }],
  ['iPhone; like Mac OS X', { isTouch: true, isInstalled: true }, { kind: 'ready', phone: 'iphone' }],
  ['Macintosh', { isTouch: true }, { kind: 'homeScreen' }],
  ['Macintosh', { isInstalled: true }, { kind: 'desktop' }],
  ['X11; Linux x86_64', { isTouch: true }, { kind: 'ready', phone: 'android' }],
  ['X11; Linux x86_64', {}, { kind: 'desktop' }],
  ['Windows NT 10.0', { isTouch: true }, { kind: 'desktop' }],
])('%s with %j: %j', (userAgent, traits, expected) => {
  expect(reachOf({}, { ...android, userAgent, ...traits })).toMatchObject(expected);
});

test('private addresses are told from public ones', () => {
  const hosts = ['10.0.0.5', '172.16.0.1', '192.168.1.20', '[fd00::1]', '[fe80::1]', 'pi.local', 'pi.home.arpa'];
  const others = ['172.32.0.1', '10.example', 'local.example', '[2001:db8::1]'];
  expect([...hosts, ...others].filter((host) => isPrivateAddress(`https://${host}`))).toEqual(hosts);
});
