import { expect, test } from 'vitest';
import { transaction } from '../../supabase/local/database/database.ts';
import { signInAsGuest } from '../support/people.ts';
import { tablesHolding } from './helpers/direct-sql.ts';
import { remindersOf } from './helpers/notices.ts';
import { accept, acceptLasting, connect, DAY_S, GHENT, HOUR_S, pairIds, propose } from './helpers/scenes.ts';
import { useStage } from './helpers/stage.ts';
import { kindsIn, lastLine, look, pairSeenBy, refusal } from './helpers/views.ts';

const stage = useStage();

async function withGuest() {
  const anna = await stage.person('Anna');
  const { code } = await anna.call('create_invitation', { duration_s: DAY_S });
  const gus = await signInAsGuest(stage.server, 'Gus', code);
  async function join() {
    const { pair_id, proposal_id } = await gus.call('redeem_invitation', { code, precision_level: 'exact' });
    await accept(anna, { proposal_id });
    return { pair_id };
  }
  async function survivesUpkeepAfter(seconds: number) {
    await stage.advanceClock(seconds);
    // One sweep takes a limited number of guests, and earlier tests have left theirs.
    await stage.sql('delete from auth.users where is_anonymous and id <> $1', [gus.id]);
    await stage.sql('select private.sweep()');
    return (await stage.sql('select from auth.users where id = $1', [gus.id])).length === 1;
  }
  return { anna, gus, join, survivesUpkeepAfter };
}

test('a guest shares for a day, is marked as one, and deletes the account without a password', async () => {
  const { anna, gus, join } = await withGuest();
  const pair = await join();
  expect((await gus.call('get_overview')).me.guest).toBe(true);
  expect((await pairSeenBy(anna, pair)).partner).toEqual({ id: gus.id, display_name: 'Gus', guest: true });
  expect((await pairSeenBy(gus, pair)).partner.guest).toBe(false);
  await gus.call('publish_position', GHENT);
  expect(await look(anna, pair)).toMatchObject(GHENT);
  await stage.advanceClock(HOUR_S);
  await gus.call('delete_account');
  expect(await pairSeenBy(anna, pair)).toMatchObject({ active: false, partner: { display_name: null } });
});

test('inviting, introducing, a tracker and every longer yes need an account', async () => {
  const { anna, gus, join } = await withGuest();
  const bram = await stage.person('Bram');
  const [pair, other] = [await join(), await connect(bram, gus)];
  const long = { duration_s: DAY_S + 1 };
  const { code } = await anna.call('create_invitation', long);
  const cleo = await stage.person('Cleo');
  const { id } = await anna.call('introduce', { ...pairIds(pair, await connect(anna, cleo)), ...long });
  for (const attempt of [
    () => gus.call('create_invitation', { duration_s: HOUR_S }),
    () => gus.call('introduce', { ...pairIds(pair, other), duration_s: HOUR_S }),
    () => gus.call('link_tracker'),
    () => gus.call('redeem_invitation', { code, precision_level: 'exact' }),
    () => gus.call('answer_introduction', { introduction_id: id, person_ids: [cleo.id], precision_level: 'exact' }),
    () => propose(gus, pair, long),
    () => propose(gus, pair, { lasting: true }),
    async () => accept(gus, await propose(anna, pair, long)),
    async () => acceptLasting(gus, await propose(anna, pair, { lasting: true })),
  ]) {
    await expect(attempt()).rejects.toMatchObject(refusal('account_required'));
  }
  await accept(gus, await propose(anna, pair, { lasting: true }));
  expect((await pairSeenBy(gus, pair)).share.lasting).toBe(false);
});

test('keeping the account loses nothing, is logged, and is followed by a reminder', async () => {
  const { anna, gus, join, survivesUpkeepAfter } = await withGuest();
  const pair = await join();
  await gus.client.auth.updateUser({ email: `${gus.id}@example.com` });
  expect(await pairSeenBy(anna, pair)).toMatchObject({ partner: { guest: false }, share: { live: true } });
  await gus.call('create_invitation', { duration_s: HOUR_S });
  expect(await kindsIn(gus)).toContain('account_kept');
  await stage.advanceClock(7 * HOUR_S);
  expect(await remindersOf(gus)).toEqual([]);
  await stage.advanceClock(17 * HOUR_S);
  expect(await remindersOf(gus)).toContain('account_kept');
  expect(await survivesUpkeepAfter(100 * DAY_S)).toBe(true);
});

test('upkeep deletes a guest who never had a pair after a day', async () => {
  const { survivesUpkeepAfter } = await withGuest();
  expect([await survivesUpkeepAfter(23 * HOUR_S), await survivesUpkeepAfter(2 * HOUR_S)]).toEqual([true, false]);
});

test('upkeep deletes a guest 30 days after their last share, and the partner keeps the name', async () => {
  const { anna, gus, join, survivesUpkeepAfter } = await withGuest();
  const pair = await join();
  expect(await survivesUpkeepAfter(31 * DAY_S - HOUR_S)).toBe(true);
  await propose(gus, pair, { duration_s: DAY_S });
  expect([await survivesUpkeepAfter(2 * HOUR_S), await survivesUpkeepAfter(DAY_S)]).toEqual([true, false]);
  expect(await pairSeenBy(anna, pair)).toMatchObject({ active: false, partner: { display_name: 'Gus' } });
  expect(await lastLine(anna, pair)).toMatchObject({ kind: 'unpaired', actor_id: null });
});

test('upkeep keeps a guest whose yes is waiting', async () => {
  const { anna, gus, join, survivesUpkeepAfter } = await withGuest();
  const cleo = await stage.person('Cleo');
  const pairs = pairIds(await join(), await connect(anna, cleo));
  await stage.advanceClock(31 * DAY_S - HOUR_S);
  // This finds the first shares ended, from which the 30 days count.
  const { id } = await anna.call('introduce', { ...pairs, duration_s: HOUR_S });
  await gus.call('answer_introduction', { introduction_id: id, person_ids: [cleo.id], precision_level: 'exact' });
  expect(await survivesUpkeepAfter(2 * HOUR_S)).toBe(true);
  await stage.advanceClock(DAY_S);
  // A sweep gives way to the server's own.
  await expect.poll(() => survivesUpkeepAfter(0)).toBe(false);
});

test('upkeep deletes no idle account, also when it was picked as a guest, and gets past many of them', async () => {
  const idle = [];
  for (let count = 1; count <= 20; count += 1) idle.push((await stage.person(`Friend ${count}`)).id);
  const { survivesUpkeepAfter } = await withGuest();
  await stage.advanceClock(2 * DAY_S);
  await expect.poll(() => survivesUpkeepAfter(0)).toBe(false);
  await stage.sql('select private.delete_abandoned_guest($1)', [idle[0]]);
  expect(await stage.sql('select from auth.users where id = any ($1::uuid[])', [idle])).toHaveLength(20);
});

test('looking for abandoned guests locks no idle account', async () => {
  await stage.person('Anna');
  await stage.sql('delete from auth.users where is_anonymous');
  await stage.advanceClock(2 * DAY_S);
  const locks = await transaction(stage.server.pool, async (client) => {
    await client.query('select private.sweep_guests()');
    return (await client.query(`select from pg_locks where locktype = 'advisory' and pid = pg_backend_pid()`)).rows;
  });
  expect(locks).toHaveLength(0);
});

test("a code that Supabase Auth would store with an account's metadata is dropped", async () => {
  const anna = await stage.person('Anna');
  const sent = JSON.stringify({ invitation: 'the code of a link' });
  await stage.sql('update auth.users set raw_user_meta_data = raw_user_meta_data || $2 where id = $1', [anna.id, sent]);
  await stage.sql('update auth.identities set identity_data = identity_data || $2 where user_id = $1', [anna.id, sent]);
  expect(await tablesHolding(stage, 'the code of a link')).toEqual([]);
});
