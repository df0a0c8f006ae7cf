import { describe, expect, test } from 'vitest';
import { tablesHolding } from './helpers/direct-sql.ts';
import {
  accept,
  DAY_S,
  GHENT,
  HOUR_S,
  LEUVEN,
  MINUTE_S,
  propose,
  sharing,
  sharingOneWay,
  SIDES,
  watching,
} from './helpers/scenes.ts';
import { useStage } from './helpers/stage.ts';
import { linesOfKind, look, pairSeenBy, refusal, secondsBetween, shareSeenBy } from './helpers/views.ts';

const stage = useStage();

describe.each(SIDES)('as the %s', (side) => {
  test('my renewal changes nothing until it is accepted', async () => {
    const { me, partner, pair } = await watching(stage, side);
    const share = await shareSeenBy(me, pair);
    await partner.call('decline_share', await propose(me, pair, { duration_s: DAY_S }));
    expect(await shareSeenBy(me, pair)).toEqual(share);
  });

  test.each([DAY_S, MINUTE_S])('accepted, the same share ends %i s from now', async (duration_s) => {
    const { me, partner, pair } = await watching(stage, side);
    const { id } = await shareSeenBy(me, pair);
    const renewal = await propose(me, pair, { duration_s });
    await stage.advanceClock(30);
    await accept(partner, renewal);
    const { server_time, position } = await partner.call('read_position', pair);
    const share = await shareSeenBy(me, pair);
    expect(share.id).toBe(id);
    expect(secondsBetween(server_time, share.ends_at)).toBeCloseTo(duration_s, -1);
    expect(position).toMatchObject(GHENT);
  });

  test("it lifts nobody's pause", async () => {
    const { me, partner, pair } = await sharing(stage, side);
    for (const who of [me, partner]) await who.call('pause_share', pair);
    await accept(partner, await propose(me, pair));
    expect(await shareSeenBy(me, pair)).toMatchObject({
      live: false,
      paused_by_me: true,
      paused_by_partner: true,
    });
  });

  test('it erases whoever is no longer located, and closes the look at them', async () => {
    const { me, partner, pair } = await watching(stage, side);
    await accept(partner, await propose(me, pair, { direction: 'mine' }), null);
    expect(await tablesHolding(stage, String(LEUVEN.lat))).toEqual([]);
    await expect(me.call('read_position', pair)).rejects.toMatchObject(refusal('not_shared'));
    expect(await shareSeenBy(partner, pair)).toMatchObject({
      direction: 'theirs',
      my_precision: null,
      partner_is_looking: false,
    });
    expect((await partner.call('read_position', pair)).position).toMatchObject(GHENT);
  });

  test('a fix from before it located me is ignored', async () => {
    const { me, partner, pair } = await sharingOneWay(stage, side);
    await stage.advanceClock(MINUTE_S);
    await accept(partner, await propose(me, pair));
    for (const who of [me, partner]) await who.call('publish_position', { ...GHENT, age_ms: 30_000 });
    expect(await look(me, pair)).toBeNull();
    expect(await look(partner, pair)).toMatchObject(GHENT);
  });

  test('a renewal at lower precision leaves no exact position', async () => {
    const { me, partner, pair } = await watching(stage, side);
    const renewal = await propose(me, pair, { precision_level: 'approximate' });
    await accept(partner, renewal, 'approximate');
    expect(await stage.count('positions')).toBe(0);
  });

  test('an ordinary renewal outlives the share and starts a new one', async () => {
    const { me, partner, pair } = await watching(stage, side);
    const { id } = await shareSeenBy(me, pair);
    const renewal = await propose(me, pair, { duration_s: DAY_S });
    await partner.call('pause_share', pair);
    await stage.advanceClock(HOUR_S + 1);
    await accept(partner, renewal);
    expect((await shareSeenBy(me, pair)).id).not.toBe(id);
    expect(await look(me, pair)).toBeNull();
  });

  test('a renewal made while I am paused lapses with the share', async () => {
    const { me, partner, pair } = await sharing(stage, side);
    await me.call('pause_share', pair);
    const renewal = await propose(me, pair, { duration_s: DAY_S });
    const { ends_at } = await shareSeenBy(me, pair);
    await stage.advanceClock(HOUR_S + 1);
    await expect(accept(partner, renewal)).rejects.toMatchObject(refusal('not_found'));
    expect(await linesOfKind(me, pair, 'lapsed')).toMatchObject([{ at: ends_at }]);
  });

  test('a request to keep seeing me one-way lapses with the share', async () => {
    const { me, partner, pair } = await sharingOneWay(stage, side);
    const renewal = await propose(partner, pair, { duration_s: DAY_S, direction: 'theirs' });
    await stage.advanceClock(HOUR_S + 1);
    await expect(accept(me, renewal)).rejects.toMatchObject(refusal('not_found'));
    expect(await pairSeenBy(me, pair)).toMatchObject({ proposal: null, share: null });
  });
});
