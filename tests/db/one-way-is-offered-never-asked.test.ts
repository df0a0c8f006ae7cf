import { describe, expect, test } from 'vitest';
import {
  accept,
  DAY_S,
  GHENT,
  HOUR_S,
  LEUVEN,
  paired,
  propose,
  proposed,
  sharingOneWay,
  SIDES,
} from './helpers/scenes.ts';
import { useStage } from './helpers/stage.ts';
import { invalid, lastLine, logOf, look, pairSeenBy, refusal, shareSeenBy } from './helpers/views.ts';

const stage = useStage();
const THEIRS = { direction: 'theirs', precision_level: null };

describe.each(SIDES)('as the %s', (side) => {
  test('my one-way share shows me and stores nothing of my partner', async () => {
    const { me, partner, pair } = await sharingOneWay(stage, side);
    expect(await me.call('publish_position', GHENT)).toMatchObject({ sharing: true });
    expect(await partner.call('publish_position', LEUVEN)).toMatchObject({ sharing: false });
    expect(await stage.count('positions')).toBe(1);
    expect(await look(partner, pair)).toMatchObject(GHENT);
    await expect(me.call('open_look', pair)).rejects.toMatchObject(refusal('not_shared'));
    await expect(me.call('read_position', pair)).rejects.toMatchObject(refusal('not_shared'));
  });

  test('each is told the direction from their own side', async () => {
    const { me, partner, pair, proposal } = await proposed(stage, side, { direction: 'mine' });
    expect((await pairSeenBy(me, pair)).proposal.direction).toBe('mine');
    expect((await pairSeenBy(partner, pair)).proposal.direction).toBe('theirs');
    await accept(partner, proposal, 'exact');
    expect([await shareSeenBy(me, pair), await shareSeenBy(partner, pair)]).toMatchObject([
      { direction: 'mine', my_precision: 'exact', partner_precision: null },
      { direction: 'theirs', my_precision: null, partner_precision: 'exact' },
    ]);
    const { detail } = await lastLine(me, pair);
    expect([detail.located_ids, detail.precision ?? null]).toEqual([[me.id], null]);
  });

  test("I cannot ask for my partner's position one-way", async () => {
    const { me, partner, pair } = await paired(stage, side);
    const ask = () => expect(propose(me, pair, THEIRS)).rejects.toMatchObject(invalid('direction'));
    await ask();
    await accept(partner, await propose(me, pair));
    await ask();
    await accept(partner, await propose(me, pair, { direction: 'mine' }));
    await ask();
  });

  test('my partner may ask to renew it, but not once it has ended', async () => {
    const { me, partner, pair } = await sharingOneWay(stage, side);
    await accept(me, await propose(partner, pair, THEIRS), 'approximate');
    expect(await shareSeenBy(me, pair)).toMatchObject({
      direction: 'mine',
      my_precision: 'approximate',
    });
    await stage.advanceClock(HOUR_S + 1);
    await expect(propose(partner, pair, THEIRS)).rejects.toMatchObject(invalid('direction'));
  });

  test('my offer is accepted by asking for exactly it', async () => {
    const { me, partner, pair } = await proposed(stage, side, { direction: 'mine' });
    await expect(propose(partner, pair, { ...THEIRS, duration_s: DAY_S })).rejects.toMatchObject(invalid('direction'));
    await propose(partner, pair, THEIRS);
    expect(await shareSeenBy(me, pair)).toMatchObject({ live: true, direction: 'mine' });
  });

  test('two offers of "mine" are not the same terms', async () => {
    const { me, partner, pair } = await proposed(stage, side, { direction: 'mine' });
    await propose(partner, pair, { direction: 'mine' });
    expect(await pairSeenBy(me, pair)).toMatchObject({
      proposal: { by_me: false, direction: 'theirs' },
      share: null,
    });
  });

  test('setting a precision does not locate the one who only sees', async () => {
    const { partner, pair } = await sharingOneWay(stage, side);
    const log = await logOf(partner, pair);
    for (const precision_level of ['exact', null]) {
      await partner.call('set_precision', { ...pair, precision_level });
    }
    expect(await shareSeenBy(partner, pair)).toMatchObject({ direction: 'theirs' });
    expect(await logOf(partner, pair)).toEqual(log);
  });

  test.each(['pause_share', 'stop_share'])('the one who only sees can %s too', async (no) => {
    const { me, partner, pair } = await sharingOneWay(stage, side);
    await me.call('publish_position', GHENT);
    await partner.call(no, pair);
    expect(await stage.count('positions')).toBe(0);
  });
});

test('a one-way invitation still waits for the inviter, who picks the precision', async () => {
  const [anna, bram] = [await stage.person('Anna'), await stage.person('Bram')];
  const { code } = await anna.call('create_invitation', { duration_s: HOUR_S, direction: 'mine' });
  const { pair_id, proposal_id } = await bram.call('redeem_invitation', {
    code,
    precision_level: null,
  });
  expect(await anna.call('publish_position', GHENT)).toMatchObject({ sharing: false });
  await accept(anna, { proposal_id }, 'approximate');
  expect(await shareSeenBy(bram, { pair_id })).toMatchObject({
    direction: 'theirs',
    partner_precision: 'approximate',
  });
});
