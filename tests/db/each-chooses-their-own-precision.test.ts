import { describe, expect, test } from 'vitest';
import { tablesHolding } from './helpers/direct-sql.ts';
import { accept, GHENT, LEUVEN, MINUTE_S, propose, proposed, sharing, SIDES, watching } from './helpers/scenes.ts';
import { useStage } from './helpers/stage.ts';
import { kindsIn, lastLine, look, refusal, shareSeenBy } from './helpers/views.ts';
import type { PairArgument } from './helpers/scenes.ts';
import type { Person } from '../support/people.ts';

const stage = useStage();

function choose(who: Person, pair: PairArgument, precision_level: string) {
  return who.call('set_precision', { ...pair, precision_level });
}

describe.each(SIDES)('as the %s', (side) => {
  test('lowering mine erases my exact position, and only mine', async () => {
    const { me, partner, pair } = await watching(stage, side);
    await choose(me, pair, 'approximate');
    expect(await look(partner, pair)).toBeNull();
    expect(await look(me, pair)).toMatchObject({ ...LEUVEN, precision: 'exact' });
    expect(await lastLine(partner, pair)).toMatchObject({
      kind: 'precision_changed',
      actor_id: me.id,
      detail: { precision: 'approximate' },
    });
    await me.call('publish_position', GHENT);
    expect(await look(partner, pair)).toMatchObject({ precision: 'approximate' });
    for (const part of [GHENT.lat, GHENT.lon]) {
      expect(await tablesHolding(stage, String(part))).toEqual([]);
    }
  });

  test('after raising it, a fix from before is ignored', async () => {
    const { me, partner, pair } = await sharing(stage, side);
    await choose(me, pair, 'approximate');
    await stage.advanceClock(MINUTE_S);
    await choose(me, pair, 'exact');
    await me.call('publish_position', { ...GHENT, age_ms: 30_000 });
    expect(await look(partner, pair)).toBeNull();
    await me.call('publish_position', GHENT);
    expect(await look(partner, pair)).toMatchObject({ ...GHENT, precision: 'exact' });
  });

  test('lowering it also lowers my open proposal', async () => {
    const { me, partner, pair, proposal } = await proposed(stage, side);
    await choose(me, pair, 'approximate');
    await accept(partner, proposal);
    const renewal = await propose(me, pair);
    await choose(me, pair, 'approximate');
    await accept(partner, renewal);
    expect(await shareSeenBy(me, pair)).toMatchObject({
      my_precision: 'approximate',
      partner_precision: 'exact',
    });
  });

  test("it never changes my partner's proposal", async () => {
    const { me, partner, pair } = await sharing(stage, side);
    const renewal = await propose(partner, pair, { precision_level: 'approximate' });
    await choose(me, pair, 'exact');
    await accept(me, renewal);
    expect(await shareSeenBy(me, pair)).toMatchObject({ partner_precision: 'approximate' });
  });

  test('choosing the same again erases and logs nothing', async () => {
    const { me, partner, pair } = await watching(stage, side);
    await choose(me, pair, 'exact');
    expect(await look(partner, pair)).toMatchObject(GHENT);
    expect(await kindsIn(me, pair)).not.toContain('precision_changed');
  });

  test('there is none to choose before my own yes', async () => {
    const { partner, pair } = await proposed(stage, side);
    await expect(choose(partner, pair, 'approximate')).rejects.toMatchObject(refusal('not_shared'));
  });
});
