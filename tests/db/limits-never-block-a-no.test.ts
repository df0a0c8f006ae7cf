import { expect, test } from 'vitest';
import { DAY_S, HOUR_S, invite, MINUTE_S, paired, propose, sharing, SIDES } from './helpers/scenes.ts';
import { useStage } from './helpers/stage.ts';
import { kindsIn, refusal } from './helpers/views.ts';
import type { PairArgument } from './helpers/scenes.ts';
import type { Person } from '../support/people.ts';

const stage = useStage();
const tooMany = (hint: string) => ({ ...refusal('too_many'), hint });

async function useUpProposals(who: Person, pair: PairArgument, count: number) {
  for (let made = 0; made < count; made += 1) await propose(who, pair, { duration_s: 100 + made });
}

test('a person has at most 10 open invitations', async () => {
  const [anna, bram] = [await stage.person('Anna'), await stage.person('Bram')];
  const create = (who = anna) => who.call('create_invitation', { duration_s: HOUR_S });
  const made = [];
  for (let count = 0; count < 10; count += 1) made.push(await create());
  await expect(create()).rejects.toMatchObject(tooMany('invitations'));
  await create(bram);

  await anna.call('cancel_invitation', { invitation_id: made[0].id });
  await bram.call('redeem_invitation', { code: made[1].code, precision_level: 'exact' });
  await create();
  await create();
  await expect(create()).rejects.toMatchObject(tooMany('invitations'));
  await stage.advanceClock(DAY_S + 1);
  expect(await create()).toHaveProperty('code');
});

test('a person makes at most 20 proposals per pair and hour', async () => {
  const { me, partner, pair } = await paired(stage);
  await useUpProposals(me, pair, 20);
  await expect(propose(me, pair)).rejects.toMatchObject(tooMany('proposals'));
  await expect(invite(partner, me)).rejects.toMatchObject(tooMany('proposals'));
  await propose(partner, pair);
  await invite(await stage.person('Cleo'), me);
  await stage.advanceClock(HOUR_S - MINUTE_S);
  await expect(propose(me, pair, { duration_s: 5 })).rejects.toMatchObject(tooMany('proposals'));
  await stage.advanceClock(MINUTE_S + 1);
  expect(await propose(me, pair, { duration_s: 5 })).toEqual({ proposal_id: expect.any(String) });
});

test.each(SIDES)('at the limit the %s can still decline, pause, stop and unpair', async (side) => {
  const { me, partner, pair } = await sharing(stage, side);
  await useUpProposals(me, pair, side === 'invited' ? 19 : 20);
  await expect(propose(me, pair)).rejects.toMatchObject(tooMany('proposals'));
  await me.call('decline_share', await propose(partner, pair));
  for (const no of ['pause_share', 'stop_share', 'unpair']) await me.call(no, pair);
  expect((await kindsIn(me, pair)).slice(-4)).toEqual(['declined', 'paused', 'stopped', 'unpaired']);
});

test('a person has at most 50 active pairs, as inviter or as invited', async () => {
  const { me, partner, pair } = await paired(stage);
  for (let count = 1; count < 50; count += 1) await invite(me, await stage.person(`Friend ${count}`));
  const cleo = await stage.person('Cleo');
  await expect(invite(me, cleo)).rejects.toMatchObject(tooMany('pairs'));
  await expect(invite(cleo, me)).rejects.toMatchObject(tooMany('pairs'));
  expect((await invite(me, partner)).pair).toEqual(pair);
  await me.call('unpair', pair);
  expect((await invite(cleo, me)).pair).not.toEqual(pair);
});

test('a page of the log has at most 200 lines', async () => {
  const { me, pair } = await sharing(stage);
  await stage.sql("select private.log_pair_event($1, 'resumed', $2) from generate_series(1, 201)", [
    pair.pair_id,
    me.id,
  ]);
  expect(await me.call('list_events', { ...pair, max_count: 1000 })).toHaveLength(200);
});
