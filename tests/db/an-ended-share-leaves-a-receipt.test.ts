import { describe, expect, test } from 'vitest';
import { accept, DAY_S, HOUR_S, MINUTE_S, paired, propose, SIDES, watching } from './helpers/scenes.ts';
import { useStage } from './helpers/stage.ts';
import { lastLine } from './helpers/views.ts';

const stage = useStage();

describe.each(SIDES)('as the %s', (side) => {
  test.each([
    ['stop_share', 'stopped', 10 * MINUTE_S],
    ['unpair', 'unpaired', 10 * MINUTE_S],
    ['time', 'expired', HOUR_S],
  ])('ended by %s, it says how long and how often each looked', async (how, kind, lasted_s) => {
    const { me, partner, pair } = await watching(stage, side);
    await me.call('open_look', pair);
    await stage.advanceClock(10 * MINUTE_S);
    await me.call('open_look', pair);
    await (how === 'time' ? stage.advanceClock(DAY_S) : me.call(how, pair));
    const line = await lastLine(partner, pair);
    expect(line.kind).toBe(kind);
    expect(line.detail.receipt).toEqual({
      lasted_s: expect.closeTo(lasted_s, -1),
      looks: { [me.id]: 2, [partner.id]: 1 },
    });
  });
});

test('it covers a share through its renewals, and no earlier share', async () => {
  const { me, partner, pair } = await watching(stage);
  await stage.advanceClock(MINUTE_S);
  await me.call('stop_share', pair);
  await accept(partner, await propose(me, pair));
  await me.call('open_look', pair);
  await stage.advanceClock(50 * MINUTE_S);
  await accept(partner, await propose(me, pair));
  await stage.advanceClock(50 * MINUTE_S);
  await me.call('stop_share', pair);
  expect((await lastLine(me, pair)).detail.receipt).toEqual({
    lasted_s: expect.closeTo(100 * MINUTE_S, -1),
    looks: { [me.id]: 1, [partner.id]: 0 },
  });
});

test('unpairing without a share has none', async () => {
  const { me, pair } = await paired(stage);
  await me.call('unpair', pair);
  expect((await lastLine(me, pair)).detail?.receipt).toBeUndefined();
});
