import { expect, test } from 'vitest';
import { addUpLooks } from '../../../web/src/features/log/days.ts';

const look = (at: number, until?: number | null) => ({ kind: 'looked', at, until });

test('a day adds up its looks and nothing else, and rounds once', () => {
  const events = [look(0, 1400), { kind: 'paused', at: 2000, until: 90_000 }, look(100_000, 101_400)];
  expect(addUpLooks(events)).toEqual({ count: 2, lastedS: 3 });
  expect(addUpLooks([]).count).toBe(0);
});

test('a look with no length still counts, as a second, and takes nothing from the others', () => {
  const empty = [look(5000), look(5000, null), look(5000, 5000), look(90_000, 5000)];
  expect(addUpLooks(empty)).toEqual({ count: 4, lastedS: 1 });
  expect(addUpLooks([...empty, look(0, 60_000)])).toEqual({ count: 5, lastedS: 60 });
});
