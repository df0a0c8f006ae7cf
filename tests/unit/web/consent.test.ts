import { expect, test } from 'vitest';
import { isEndingSoon } from '../../../web/src/features/consent/ending-soon.ts';
import { roughAgeS, roughDistanceKm } from '../../../web/src/features/map/rough.ts';

test.each([
  [15, 5],
  [60, 6],
  [480, 48],
  [30 * 1440, 1440],
])('a share of %i min prompts %i min before its end', (lengthMin, noticeMin) => {
  const share = { started_at: 0, ends_at: lengthMin * 60_000 };
  const fromMs = (lengthMin - noticeMin) * 60_000;
  expect([isEndingSoon(share, fromMs - 1), isEndingSoon(share, fromMs)]).toEqual([false, true]);
});

test('an area gets no distance nearby, and otherwise steps of 5 km and 5 min', () => {
  expect([0, 8999, 9000, 47_600].map((metres) => roughDistanceKm(metres, 3000))).toEqual([null, null, 10, 50]);
  expect([420, 460, 3500].map(roughAgeS)).toEqual([300, 600, 3600]);
});
