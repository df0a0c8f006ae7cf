import { afterEach, expect, test, vi } from 'vitest';
import { nextMorning } from '../../../web/src/features/consent/morning.ts';

afterEach(() => vi.unstubAllEnvs());

test.each([
  ['an evening', '2026-06-01T22:00+02:00', '2026-06-02T08:00+02:00', false],
  ['the small hours', '2026-06-02T01:00+02:00', '2026-06-02T08:00+02:00', true],
  ['the last second before eight', '2026-06-02T07:59:59+02:00', '2026-06-02T08:00+02:00', true],
  ['eight exactly', '2026-06-02T08:00+02:00', '2026-06-03T08:00+02:00', false],
  ["New Year's Eve", '2026-12-31T23:00+01:00', '2027-01-01T08:00+01:00', false],
  ['the night that the clocks go forward', '2026-03-28T22:00+01:00', '2026-03-29T08:00+02:00', false],
  ['the night that they go back', '2026-10-24T22:00+02:00', '2026-10-25T08:00+01:00', false],
  ['the hour that comes twice', '2026-10-25T02:30+01:00', '2026-10-25T08:00+01:00', true],
  ['over 24 hours before, which no pause lasts', '2026-10-24T08:30+02:00', '2026-10-25T07:30+01:00', false],
])('a pause until the morning, from %s', (_, from, until, isToday) => {
  vi.stubEnv('TZ', 'Europe/Brussels');
  const [nowMs, atMs] = [Date.parse(from), Date.parse(until)];
  expect(nextMorning(nowMs)).toEqual({ atMs, isToday, forS: (atMs - nowMs) / 1000 });
});

test('part of a second is rounded up, so that the pause keeps its timer', () => {
  expect(nextMorning(new Date(2026, 5, 2, 8).getTime() - 1).forS).toBe(1);
});
