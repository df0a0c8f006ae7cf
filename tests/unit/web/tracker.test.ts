import { expect, test } from 'vitest';
import { ownTracksLink, trackUrl } from '../../../web/src/features/tracker/apps.ts';
import { endsSoon, standing } from '../../../web/src/features/tracker/standing.ts';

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
  });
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
