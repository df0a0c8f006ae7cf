import { expect, test } from 'vitest';
import { roughAgeS, roughDistanceM } from '../../../web/src/features/map/rough.ts';

test('an area gets no distance nearby, and otherwise steps of 5 km and 5 min', () => {
  expect([0, 8999, 9000, 47_600].map((metres) => roughDistanceM(metres, 3000, false))).toEqual([
    null,
    null,
    10_000,
    50_000,
  ]);
  expect([420, 460, 3500].map(roughAgeS)).toEqual([300, 600, 3600]);
});
