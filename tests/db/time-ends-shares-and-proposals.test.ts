import { describe, expect, test } from 'vitest';
import {
  accept,
  connect,
  DAY_S,
  GHENT,
  HOUR_S,
  LEUVEN,
  MINUTE_S,
  propose,
  proposed,
  sharing,
  SIDES,
  watching,
} from './helpers/scenes.ts';
import { useStage } from './helpers/stage.ts';
import {
  kindsIn,
  lastLine,
  linesOfKind,
  look,
  pairSeenBy,
  refusal,
  secondsBetween,
  shareSeenBy,
} from './helpers/views.ts';

const stage = useStage();

describe.each(SIDES)('as the %s', (side) => {
  test('I read nothing once the share has run out, with no sweep', async () => {
    const { me, partner, pair } = await watching(stage, side, { duration_s: 30 });
    await stage.advanceClock(31);
    await expect(me.call('read_position', pair)).rejects.toMatchObject(refusal('not_shared'));
    await expect(me.call('open_look', pair)).rejects.toMatchObject(refusal('not_shared'));
    expect(await partner.call('publish_position', GHENT)).toEqual({
      sharing: false,
      watched: false,
    });
    expect(await shareSeenBy(me, pair)).toBeNull();
  });

  test('the expiry is in the log once, dated when it happened', async () => {
    const { me, partner, pair } = await sharing(stage, side);
    const { ends_at } = await shareSeenBy(me, pair);
    await stage.advanceClock(DAY_S);
    expect(await lastLine(me, pair)).toMatchObject({ kind: 'expired', actor_id: null, at: ends_at });
    await stage.sql('select private.sweep()');
    expect(await linesOfKind(partner, pair, 'expired')).toHaveLength(1);
  });

  test('a stop after the end records the expiry, not a stop', async () => {
    const { me, pair } = await sharing(stage, side);
    await stage.advanceClock(HOUR_S + 1);
    await me.call('stop_share', pair);
    expect((await kindsIn(me, pair)).slice(-2)).toEqual(['accepted', 'expired']);
  });

  test('a lapsed proposal cannot be accepted, nor matched', async () => {
    const { me, partner, pair, proposal } = await proposed(stage, side);
    await stage.advanceClock(HOUR_S + 1);
    await expect(accept(partner, proposal)).rejects.toMatchObject(refusal('not_found'));
    await propose(partner, pair);
    expect(await pairSeenBy(me, pair)).toMatchObject({ proposal: { by_me: false }, share: null });
    expect((await kindsIn(me, pair)).slice(-2)).toEqual(['lapsed', 'proposed']);
  });
});

test.each([
  [1, 15 * MINUTE_S],
  [HOUR_S, HOUR_S],
  [30 * DAY_S, DAY_S],
])('a proposal for %i s lapses after %i s', async (duration_s, open_s) => {
  const { me, pair } = await proposed(stage, 'inviter', { duration_s });
  await stage.advanceClock(open_s - 30);
  const { expires_at } = (await pairSeenBy(me, pair)).proposal;
  expect(secondsBetween((await lastLine(me, pair)).at, expires_at)).toBeCloseTo(open_s, 0);
  await stage.advanceClock(31);
  expect(await pairSeenBy(me, pair)).toMatchObject({ proposal: null });
  expect(await lastLine(me, pair)).toMatchObject({ kind: 'lapsed', actor_id: null, at: expires_at });
});

test.each([
  [15 * MINUTE_S, ['lapsed', 'expired']],
  [2 * HOUR_S, ['expired', 'lapsed']],
])('a renewal for %i s and its share are logged in the order %j', async (duration_s, order) => {
  const { me, pair } = await sharing(stage);
  await propose(me, pair, { duration_s });
  await stage.advanceClock(DAY_S);
  expect((await kindsIn(me, pair)).slice(-2)).toEqual(order);
});

test('a look does not outlast its share in the log', async () => {
  const { me, pair } = await watching(stage, 'inviter', { duration_s: 30 });
  await stage.advanceClock(MINUTE_S * 2);
  const { at } = await lastLine(me, pair);
  expect(await linesOfKind(me, pair, 'looked')).toMatchObject([{ until: at }, { until: at }]);
});

test('the sweep erases the positions of an ended share, and no others', async () => {
  const { me } = await watching(stage, 'inviter', { duration_s: MINUTE_S });
  const cleo = await stage.person('Cleo');
  const longer = await connect(me, cleo);
  await cleo.call('publish_position', LEUVEN);
  await stage.advanceClock(MINUTE_S + 1);
  await stage.sql('select private.sweep()');
  expect(await stage.count('positions')).toBe(1);
  expect(await look(me, longer)).toMatchObject(LEUVEN);
});

test('the sweep keeps a closed proposal while its accept may be repeated, and then forgets it', async () => {
  const { partner, pair, proposal } = await proposed(stage, 'inviter', { duration_s: 30 * DAY_S });
  await accept(partner, proposal);
  await partner.call('stop_share', pair);
  await stage.advanceClock(DAY_S);
  await stage.sql('select private.sweep()');
  expect(await accept(partner, proposal)).toBeNull();
  await stage.advanceClock(DAY_S + MINUTE_S);
  await stage.sql('select private.sweep()');
  expect(await stage.count('proposals')).toBe(0);
});
