import { expect, test } from 'vitest';
import { ageS, freshness } from '../../../web/src/features/map/freshness.ts';
import { splitDuration, timeLeftS } from '../../../web/src/lib/duration.ts';

test.each([
  [-5, 'seconds', 0, 0],
  [59.9, 'seconds', 59, 0],
  [300, 'minutes', 5, 0],
  [3600, 'hours', 1, 0],
  [28_740, 'hoursMinutes', 7, 59],
  [90_000, 'daysHours', 1, 1],
  [2_592_000, 'days', 30, 0],
])('%d s is written in %s', (seconds, unit, count, rest) => {
  expect(splitDuration(seconds)).toEqual({ unit, count, rest });
});

test('time left is rounded up to a minute', () => {
  expect([timeLeftS(300_000, 1), timeLeftS(300_000, 299_999)]).toEqual([300, 60]);
});

test('a position ages, never negatively; an approximate one goes stale later', () => {
  expect(ageS(2000, 1000)).toBe(0);
  expect([0, 45, 300].map((age) => freshness(age, false))).toEqual(['fresh', 'recent', 'stale']);
  expect([300, 420].map((age) => freshness(age, true))).toEqual(['recent', 'stale']);
});
