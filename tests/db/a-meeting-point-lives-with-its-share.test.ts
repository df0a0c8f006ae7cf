import { describe, expect, test } from 'vitest';
import { tablesHolding } from './helpers/direct-sql.ts';
import { connect, GHENT, HOUR_S, LEUVEN, proposed, sharing, SIDES } from './helpers/scenes.ts';
import { useStage } from './helpers/stage.ts';
import { invalid, logOf, refusal, shareSeenBy } from './helpers/views.ts';

const stage = useStage();

describe.each(SIDES)('as the %s', (side) => {
  test('I set it, and my partner moves and clears it', async () => {
    const { me, partner, pair } = await sharing(stage, side);
    const seenBy = async (who = me) => (await shareSeenBy(who, pair)).meeting_point;
    expect(await seenBy()).toBeNull();
    await me.call('set_meeting_point', { ...pair, ...GHENT, note: 'By the <b>bar</b>' });
    expect(await seenBy()).toEqual({ ...GHENT, note: 'By the <b>bar</b>', set_by_me: true });
    expect(await seenBy(partner)).toMatchObject({ ...GHENT, set_by_me: false });
    await partner.call('set_meeting_point', { ...pair, ...LEUVEN });
    expect(await seenBy()).toEqual({ ...LEUVEN, note: null, set_by_me: false });
    expect(JSON.stringify(await logOf(me, pair))).not.toMatch(/51\.05|50\.87|bar/);
    await partner.call('clear_meeting_point', pair);
    expect(await seenBy()).toBeNull();
  });

  test('a pause hides it and freezes it', async () => {
    const { me, partner, pair } = await sharing(stage, side);
    await me.call('set_meeting_point', { ...pair, ...GHENT });
    await me.call('pause_share', pair);
    for (const who of [me, partner]) {
      expect((await shareSeenBy(who, pair)).meeting_point).toBeNull();
      await expect(who.call('set_meeting_point', { ...pair, ...LEUVEN })).rejects.toMatchObject(refusal('not_shared'));
      await expect(who.call('clear_meeting_point', pair)).rejects.toMatchObject(refusal('not_shared'));
    }
    await me.call('resume_share', pair);
    expect((await shareSeenBy(partner, pair)).meeting_point).toMatchObject(GHENT);
  });

  test('one yes is not enough for it', async () => {
    const { me, pair } = await proposed(stage, side);
    await expect(me.call('set_meeting_point', { ...pair, ...GHENT })).rejects.toMatchObject(refusal('not_shared'));
  });
});

test.each(['stop_share', 'unpair', 'time'])('it is erased by %s', async (how) => {
  const { me, pair } = await sharing(stage);
  await me.call('set_meeting_point', { ...pair, ...GHENT });
  await (how === 'time' ? stage.advanceClock(HOUR_S + 1) : me.call(how, pair));
  await stage.sql('select private.sweep()');
  expect(await tablesHolding(stage, String(GHENT.lat))).toEqual([]);
});

test('it belongs to one pair', async () => {
  const { me, pair } = await sharing(stage);
  const withCleo = await connect(me, await stage.person('Cleo'));
  await me.call('set_meeting_point', { ...pair, ...GHENT });
  expect((await shareSeenBy(me, withCleo)).meeting_point).toBeNull();
  await me.call('clear_meeting_point', withCleo);
  expect((await shareSeenBy(me, pair)).meeting_point).toMatchObject(GHENT);
});

test.each([
  ['lat', 'NaN'],
  ['lon', 181],
  ['note', 'x'.repeat(81)],
  ['note', 'exit\u202e'],
])('a bad %s is refused, and the old point stays', async (argument, value) => {
  const { me, pair } = await sharing(stage);
  const point = { ...GHENT, note: 'x'.repeat(80) };
  await me.call('set_meeting_point', { ...pair, ...point });
  await expect(me.call('set_meeting_point', { ...pair, ...LEUVEN, [argument]: value })).rejects.toMatchObject(
    invalid(argument),
  );
  expect((await shareSeenBy(me, pair)).meeting_point).toMatchObject(point);
});
