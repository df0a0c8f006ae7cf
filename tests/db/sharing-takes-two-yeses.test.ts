import { describe, expect, test } from 'vitest';
import { tablesHolding } from './helpers/direct-sql.ts';
import {
  accept,
  DAY_S,
  GHENT,
  HOUR_S,
  invite,
  LEUVEN,
  MINUTE_S,
  paired,
  propose,
  proposed,
  SIDES,
} from './helpers/scenes.ts';
import { useStage } from './helpers/stage.ts';
import { kindsIn, logOf, look, pairSeenBy, refusal, secondsBetween, shareSeenBy } from './helpers/views.ts';

const stage = useStage();

test('redeeming is one yes, and the inviter gives the second', async () => {
  const [anna, bram] = [await stage.person('Anna'), await stage.person('Bram')];
  const { pair, proposal } = await invite(anna, bram);
  expect(await pairSeenBy(anna, pair)).toMatchObject({
    active: true,
    partner: { id: bram.id, display_name: 'Bram' },
    proposal: { id: proposal.proposal_id, by_me: false, duration_s: HOUR_S, direction: 'both' },
    share: null,
  });
  expect(await pairSeenBy(bram, pair)).toMatchObject({ proposal: { by_me: true }, share: null });

  await accept(anna, proposal);
  await anna.call('publish_position', { ...GHENT, accuracy_m: 12 });
  await bram.call('publish_position', LEUVEN);
  expect(await look(bram, pair)).toMatchObject({ ...GHENT, accuracy_m: 12, precision: 'exact' });
  expect(await look(anna, pair)).toMatchObject({ ...LEUVEN, accuracy_m: null });
});

describe.each(SIDES)('as the %s', (side) => {
  test('a pair alone shares nothing', async () => {
    const { me, pair } = await paired(stage, side);
    expect(await me.call('publish_position', GHENT)).toEqual({ sharing: false, watched: false });
    expect(await stage.count('positions')).toBe(0);
    await expect(me.call('open_look', pair)).rejects.toMatchObject(refusal('not_shared'));
  });

  test('after one yes no position is stored, and none is in any reply', async () => {
    const { me, partner, pair } = await proposed(stage, side);
    for (const who of [me, partner]) {
      expect(await who.call('publish_position', GHENT)).toMatchObject({ sharing: false });
    }
    expect(await tablesHolding(stage, String(GHENT.lat))).toEqual([]);
    for (const who of [me, partner]) {
      await expect(who.call('open_look', pair)).rejects.toMatchObject(refusal('not_shared'));
      await expect(who.call('read_position', pair)).rejects.toMatchObject(refusal('not_shared'));
      const replies = [await who.call('get_overview'), await who.call('export_my_data'), await logOf(who, pair)];
      expect(JSON.stringify(replies)).not.toContain(String(GHENT.lat));
    }
  });

  test('I cannot give both yeses', async () => {
    const { me, pair, proposal } = await proposed(stage, side);
    await expect(accept(me, proposal)).rejects.toMatchObject(refusal('own_proposal'));
    const again = await propose(me, pair);
    expect(again).not.toEqual(proposal);
    expect(await pairSeenBy(me, pair)).toMatchObject({
      proposal: { id: again.proposal_id },
      share: null,
    });
  });

  test('terms cannot be swapped under my thumb', async () => {
    const { me, partner, pair, proposal } = await proposed(stage, side);
    await propose(me, pair, { duration_s: 30 * DAY_S });
    await expect(accept(partner, proposal)).rejects.toMatchObject(refusal('not_found'));
    expect(await shareSeenBy(partner, pair)).toBeNull();
  });

  test('proposing the same terms back accepts them', async () => {
    const { me, partner, pair, proposal } = await proposed(stage, side);
    const terms = { ...pair, duration_s: HOUR_S, precision_level: 'approximate' };
    expect(await partner.call('propose_share', terms)).toEqual({ ...proposal, accepted: true });
    expect(await pairSeenBy(me, pair)).toMatchObject({
      proposal: null,
      share: { live: true, my_precision: 'exact', partner_precision: 'approximate' },
    });
  });

  test.each([{ duration_s: HOUR_S + 1 }, { direction: 'mine' }])(
    'proposing %o back replaces the proposal',
    async (otherTerms) => {
      const { me, partner, pair } = await proposed(stage, side);
      const terms = { ...pair, duration_s: HOUR_S, precision_level: 'exact', ...otherTerms };
      const { proposal_id, accepted } = await partner.call('propose_share', terms);
      expect(accepted).toBe(false);
      expect(await pairSeenBy(me, pair)).toMatchObject({
        proposal: { id: proposal_id, by_me: false },
        share: null,
      });
      expect((await kindsIn(me, pair)).slice(-2)).toEqual(['replaced', 'proposed']);
    },
  );

  test('the clock starts at the second yes', async () => {
    const { me, partner, pair, proposal } = await proposed(stage, side);
    await stage.advanceClock(10 * MINUTE_S);
    await accept(partner, proposal);
    const { server_time, pairs } = await me.call('get_overview');
    expect(secondsBetween(server_time, pairs[0].share.ends_at)).toBeCloseTo(HOUR_S, -1);
    expect(await shareSeenBy(partner, pair)).toMatchObject({
      live: true,
      ends_at: pairs[0].share.ends_at,
      direction: 'both',
      paused_by_me: false,
      paused_by_partner: false,
      partner_is_looking: false,
    });
  });

  test('repeating my accept changes nothing', async () => {
    const { partner, pair, proposal } = await proposed(stage, side);
    await accept(partner, proposal);
    const before = [await pairSeenBy(partner, pair), await logOf(partner, pair)];
    await stage.advanceClock(MINUTE_S);
    expect(await accept(partner, proposal, 'approximate')).toBeNull();
    expect([await pairSeenBy(partner, pair), await logOf(partner, pair)]).toEqual(before);
  });

  test("my partner's accept is not mine to repeat", async () => {
    const { me, partner, proposal } = await proposed(stage, side);
    await accept(partner, proposal);
    await expect(accept(me, proposal)).rejects.toMatchObject(refusal('not_found'));
  });

  test('the log holds the terms that each agreed to', async () => {
    const { me, partner, pair, proposal } = await proposed(stage, side);
    await accept(partner, proposal, 'approximate');
    const terms = { duration_s: HOUR_S, located_ids: expect.arrayContaining([me.id, partner.id]) };
    expect((await logOf(me, pair)).slice(-2)).toMatchObject([
      { kind: 'proposed', actor_id: me.id, detail: { ...terms, precision: 'exact' } },
      { kind: 'accepted', actor_id: partner.id, detail: { ...terms, precision: 'approximate' } },
    ]);
  });
});
