import { expect, test } from 'vitest';
import { ownTracksLink, traccarLink, trackUrl } from '../../../web/src/features/tracker/apps.ts';
import { endsSoon, recentAlarmAt, standing } from '../../../web/src/features/tracker/standing.ts';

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
  expect(endsSoon(tracker, 25 * DAY_MS - 1)).toBe(false);
  expect(endsSoon(tracker, 25 * DAY_MS)).toBe(true);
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
