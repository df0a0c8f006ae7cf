import { describe, expect, test } from 'vitest';
import type { Person } from '../support/people.ts';
import { connect, HOUR_S, invite, sharing, SIDES, watching } from './helpers/scenes.ts';
import { useStage } from './helpers/stage.ts';
import { invalid, kindsIn, lastLine, logOf, pairSeenBy, refusal } from './helpers/views.ts';

const stage = useStage();
const NOT_FOUND = refusal('not_found');

async function expectNoWayIn(inviter: Person, invited: Person) {
  const { code } = await inviter.call('create_invitation', { duration_s: HOUR_S });
  await expect(invited.call('preview_invitation', { code })).rejects.toMatchObject(NOT_FOUND);
  await expect(invited.call('redeem_invitation', { code, precision_level: 'exact' })).rejects.toMatchObject(NOT_FOUND);
}

describe.each(SIDES)('for the %s', (side) => {
  test('an ended pair keeps the names that it ended with, until an account is deleted', async () => {
    const { me, partner, pair } = await sharing(stage, side);
    await me.call('unpair', pair);
    for (const who of [me, partner]) await who.call('set_profile', { display_name: 'I know where you live' });
    expect((await pairSeenBy(me, pair)).partner.display_name).toBe(partner.name);
    expect((await pairSeenBy(partner, pair)).partner.display_name).toBe(me.name);
    await partner.call('delete_account');
    expect((await pairSeenBy(me, pair)).partner.display_name).toBeNull();
  });

  test.each([false, true])('forgetting (block: %s) looks to the other like an unpair', async (block) => {
    const { me, partner, pair } = await watching(stage, side);
    await me.call('forget_pair', { ...pair, block });
    expect(await stage.count('positions')).toBe(0);
    expect((await me.call('get_overview')).pairs).toEqual([]);
    expect(await pairSeenBy(partner, pair)).toMatchObject({ active: false, share: null });
    expect(await lastLine(partner, pair)).toMatchObject({ kind: 'unpaired', actor_id: me.id });
    expect(await partner.call('list_forgotten')).toEqual([]);
    expect(JSON.stringify(await partner.call('export_my_data'))).not.toMatch(/pair_forgotten|blocked/);
  });
});

test('someone who borrowed the phone cannot hide a pair by forgetting it', async () => {
  const { me, partner, pair } = await watching(stage);
  for (const block of [false, null, true, true, false]) await me.call('forget_pair', { ...pair, block });
  const forgotten = [{ ...pair, partner: { id: partner.id, display_name: 'Bram' }, blocked: true }];
  expect(await me.call('list_forgotten')).toMatchObject(forgotten);
  expect(await kindsIn(me, pair)).toContain('looked');
  expect((await logOf(me)).filter(({ kind }) => kind === 'pair_forgotten').map(({ detail }) => detail)).toEqual([
    { ...pair, blocked: false },
    { ...pair, blocked: true },
  ]);
  expect(await me.call('export_my_data')).toMatchObject({ forgotten, pairs: [{ id: pair.pair_id }] });
});

test('a block stops invitations both ways, between those two only, until its maker lifts it', async () => {
  const { me, partner, pair } = await sharing(stage);
  const cleo = await stage.person('Cleo');
  await me.call('forget_pair', { ...pair, block: true });
  for (const who of [partner, cleo]) await who.call('unblock', { person_id: me.id });
  await cleo.call('unblock', { person_id: partner.id });
  await me.call('unblock', { person_id: cleo.id });
  await expectNoWayIn(me, partner);
  await expectNoWayIn(partner, me);
  await Promise.all([invite(me, cleo), invite(cleo, partner)]);
  await expect(me.call('unblock', { person_id: null })).rejects.toMatchObject(invalid('person_id'));
  await me.call('unblock', { person_id: partner.id });
  await me.call('unblock', { person_id: partner.id });
  expect((await kindsIn(me)).filter((kind) => kind === 'unblocked')).toHaveLength(1);
  expect(await me.call('list_forgotten')).toMatchObject([{ blocked: false }]);
  expect(await pairSeenBy(me, await connect(partner, me))).toMatchObject({ share: { live: true } });
});

test("the other's block does not show in my list", async () => {
  const { me, partner, pair } = await sharing(stage);
  await me.call('forget_pair', pair);
  await partner.call('forget_pair', { ...pair, block: true });
  await (
    await stage.person('Cleo')
  ).call('forget_pair', { ...(await connect(partner, await stage.person('Cleo'))), block: true });
  expect(await me.call('list_forgotten')).toMatchObject([{ blocked: false }]);
});

test('blocking from an old pair ends the newer pair with that person, and no other', async () => {
  const { me, partner, pair: old } = await sharing(stage);
  await me.call('forget_pair', old);
  const [newer, other] = [await connect(partner, me), await connect(await stage.person('Cleo'), me)];
  await me.call('forget_pair', old);
  expect(await pairSeenBy(me, newer)).toMatchObject({ active: true });
  await me.call('forget_pair', { ...old, block: true });
  expect((await me.call('get_overview')).pairs).toMatchObject([{ id: other.pair_id, active: true }]);
  expect(await pairSeenBy(partner, newer)).toMatchObject({ active: false });
});

test('a pair whose other account is gone can be forgotten too', async () => {
  const { me, partner, pair } = await sharing(stage);
  await partner.call('delete_account');
  await me.call('forget_pair', { ...pair, block: true });
  expect(await me.call('list_forgotten')).toMatchObject([{ partner: { display_name: null }, blocked: false }]);
});

test('a block forgets no ended pair but the one that it names', async () => {
  const { me, partner, pair: old } = await sharing(stage);
  await me.call('unpair', old);
  await me.call('forget_pair', { ...(await connect(partner, me)), block: true });
  expect((await me.call('get_overview')).pairs).toMatchObject([{ id: old.pair_id }]);
});
