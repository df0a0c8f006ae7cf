import { expect, test } from 'vitest';
import type { Person } from '../support/people.ts';
import { accept, acceptLasting, connect, connectLasting, DAY_S, GHENT, HOUR_S, LASTING } from './helpers/scenes.ts';
import { pairIds, paired, propose, sharing, sharingLasting, SIDES, UNKNOWN_ID } from './helpers/scenes.ts';
import { useStage } from './helpers/stage.ts';
import { linkTracker } from './helpers/tracker.ts';
import { invalid, lastLine, linesOfKind, look, pairSeenBy, refusal, shareSeenBy } from './helpers/views.ts';

const stage = useStage();

/** To the nearest quarter of an hour. */
const daysUntil = async (time: string) => Math.round((Date.parse(time) - (await stage.nowMs())) / 900_000) / 96;
const trackerDays = async (who: Person) => daysUntil((await who.call('get_overview')).me.tracker.expires_at);

async function daysLeft(who: Person, pair: { pair_id: string }) {
  const { ends_at, keep_by } = await shareSeenBy(who, pair);
  return { share: await daysUntil(ends_at), mine: keep_by && (await daysUntil(keep_by)) };
}

test.each([
  [true, true, true],
  [true, true, undefined],
  [true, true, null],
  [true, undefined, true],
  [true, null, true],
  [undefined, true, true],
  [null, true, true],
])('lasting: %s in the invitation, %s in the first yes and %s in the second', async (offered, first, second) => {
  const [anna, bram] = [await stage.person('Anna'), await stage.person('Bram')];
  const { code } = await anna.call('create_invitation', { duration_s: 30 * DAY_S, lasting: offered });
  expect((await anna.call('get_overview')).invitations).toMatchObject([{ lasting: !!offered }]);
  expect(await bram.call('preview_invitation', { code })).toMatchObject({ lasting: !!offered });
  const { pair_id, proposal_id } = await bram.call('redeem_invitation', {
    code,
    precision_level: 'exact',
    lasting: first,
  });
  const asked = { duration_s: 30 * DAY_S, lasting: !!(offered && first) };
  expect((await pairSeenBy(anna, { pair_id })).proposal).toMatchObject(asked);
  expect((await lastLine(anna, { pair_id })).detail).toMatchObject(asked);

  await anna.call('accept_share', { proposal_id, precision_level: 'exact', lasting: second });
  const agreed = { ...asked, lasting: asked.lasting && !!second };
  expect(await shareSeenBy(bram, { pair_id })).toMatchObject(agreed);
  expect((await lastLine(bram, { pair_id })).detail).toMatchObject(agreed);
  expect(await daysLeft(bram, { pair_id })).toEqual(
    agreed.lasting ? { share: 90, mine: 90 } : { share: 30, mine: null },
  );
});

test.each([
  [true, true],
  [true, false],
  [false, true],
])('proposals that cross with lasting %s and %s last only if both say so', async (first, second) => {
  const { me, partner, pair } = await paired(stage);
  await propose(me, pair, { lasting: first });
  await propose(partner, pair, { lasting: second });
  expect(await shareSeenBy(me, pair)).toMatchObject({ lasting: first && second, duration_s: HOUR_S });
});

test('each yes is a confirmation from when it arrived, whatever date it carries', async () => {
  const { me, partner, pair } = await sharing(stage, 'inviter', { duration_s: 2 * DAY_S });
  const proposal = await propose(me, pair, { ...LASTING, tapped_at: '2000-01-01T00:00:00Z' });
  await stage.advanceClock(12 * HOUR_S);
  await acceptLasting(partner, proposal);
  expect(await daysLeft(me, pair)).toEqual({ share: 89.5, mine: 89.5 });
  expect(await daysLeft(partner, pair)).toEqual({ share: 89.5, mine: 90 });
  expect(await daysUntil((await shareSeenBy(partner, pair)).warn_at)).toBe(86.5);
});

test('a renewal can go either way, and takes no confirmation back', async () => {
  const { me, partner, pair } = await sharingLasting(stage);
  const proposal = await propose(me, pair, LASTING);
  await stage.advanceClock(12 * HOUR_S);
  await me.call('keep_sharing', pairIds(pair));
  await acceptLasting(partner, proposal);
  expect(await daysLeft(me, pair)).toEqual({ share: 90, mine: 90 });
  await accept(partner, await propose(me, pair, LASTING));
  await me.call('keep_sharing', pairIds(pair));
  expect(await daysLeft(me, pair)).toEqual({ share: 30, mine: null });
});

test.each(SIDES)('the %s cannot confirm for the other, so it ends after 90 days', async (side) => {
  const { me, partner, pair } = await sharingLasting(stage, side);
  await stage.advanceClock(89 * DAY_S);
  await me.call('keep_sharing', pairIds(pair));
  expect(await lastLine(partner, pair)).toMatchObject({ kind: 'kept', actor_id: me.id });
  expect(await daysLeft(me, pair)).toEqual({ share: 1, mine: 90 });
  await stage.advanceClock(DAY_S);
  await expect(look(me, pair)).rejects.toMatchObject(refusal('not_shared'));
  await expect(partner.call('keep_sharing', pairIds(pair))).rejects.toMatchObject(refusal('not_sender'));
  expect(await lastLine(me, pair)).toMatchObject({ kind: 'expired', actor_id: null, detail: { lasting: true } });
});

test('it goes on for as long as both confirm, also while paused', async () => {
  const { me, partner, pair } = await sharingLasting(stage);
  await me.call('pause_share', pair);
  for (let round = 0; round < 5; round += 1) {
    await stage.advanceClock(80 * DAY_S);
    for (const who of [me, partner]) await who.call('keep_sharing', pairIds(pair));
  }
  expect(await daysLeft(me, pair)).toEqual({ share: 90, mine: 90 });
  expect(await shareSeenBy(me, pair)).toMatchObject({ live: false, paused_by_me: true });
});

test('someone who only watches has nothing to confirm, and cannot prolong it', async () => {
  const { me, partner, pair } = await sharingLasting(stage, 'inviter', { direction: 'mine' });
  await stage.advanceClock(70 * DAY_S);
  await connect(partner, await stage.person('Cleo'));
  await partner.call('keep_sharing', pairIds(pair));
  expect([await daysLeft(partner, pair), await linesOfKind(me, pair, 'kept')]).toEqual([{ share: 20, mine: null }, []]);
  await me.call('keep_sharing', pairIds(pair));
  expect(await daysLeft(partner, pair)).toEqual({ share: 90, mine: null });
});

test('one call confirms the lasting shares it names, and leaves out the rest', async () => {
  const { me, partner, pair } = await sharingLasting(stage);
  const [cleo, dirk, emma] = [await stage.person('Cleo'), await stage.person('Dirk'), await stage.person('Emma')];
  const [second, unnamed] = [await connectLasting(me, cleo), await connectLasting(me, dirk)];
  const [ordinary, foreign] = [await connect(me, emma), await connectLasting(partner, cleo)];
  for (const pair_ids of [null, []]) await me.call('keep_sharing', { pair_ids });
  await me.call('keep_sharing', {
    pair_ids: [...pairIds(pair, pair, second, ordinary, foreign).pair_ids, null, UNKNOWN_ID],
  });
  const lines = await Promise.all([pair, second, unnamed, ordinary].map((each) => linesOfKind(me, each, 'kept')));
  expect([lines.map(({ length }) => length), await stage.count("events where kind = 'kept'")]).toEqual([
    [1, 1, 0, 0],
    2,
  ]);
  await expect(me.call('keep_sharing', { pair_ids: Array(1001).fill(UNKNOWN_ID) })).rejects.toMatchObject(
    invalid('pair_ids'),
  );
});

test('confirming without end writes one line a minute', async () => {
  const { me, pair } = await sharingLasting(stage);
  const keep = () => me.call('keep_sharing', pairIds(pair));
  await Promise.all([keep(), keep(), keep()]);
  expect(await linesOfKind(me, pair, 'kept')).toHaveLength(1);
  await stage.advanceClock(61);
  await keep();
  expect(await linesOfKind(me, pair, 'kept')).toHaveLength(2);
});

test('only the sender confirms, and confirming never takes a vacant role', async () => {
  const { me: phone, partner, pair } = await sharingLasting(stage);
  const laptop = await stage.secondDevice(phone);
  await expect(laptop.call('keep_sharing', pairIds(pair))).rejects.toMatchObject(refusal('not_sender'));
  await laptop.call('become_sender');
  await phone.call('end_sign_in', { sign_in_id: laptop.signInId });
  await expect(phone.call('keep_sharing', pairIds(pair))).rejects.toMatchObject(refusal('not_sender'));
  expect(await linesOfKind(partner, pair, 'kept')).toEqual([]);
});

test('a confirmation does not outweigh a no, whichever arrives late', async () => {
  const { me, pair } = await sharingLasting(stage);
  await stage.advanceClock(60);
  const tapped_at = new Date((await stage.nowMs()) - 30_000).toISOString();
  await me.call('pause_share', pair);
  await expect(me.call('keep_sharing', { ...pairIds(pair), tapped_at })).rejects.toMatchObject(refusal('overtaken'));
  await me.call('keep_sharing', pairIds(pair));
  await me.call('stop_share', { ...pair, tapped_at });
  expect(await shareSeenBy(me, pair)).toBeNull();
});

test.each(SIDES)("the tracker key of the %s follows its owner's own date", async (side) => {
  const { me, partner, pair } = await paired(stage, side);
  const tracker = await linkTracker(stage, me);
  await acceptLasting(partner, await propose(me, pair, LASTING));
  await stage.advanceClock(80 * DAY_S);
  await partner.call('keep_sharing', pairIds(pair));
  await stage.sql('select private.sweep()');
  await tracker.post(GHENT);
  expect([await look(partner, pair), await trackerDays(me)]).toMatchObject([GHENT, 10]);
  await me.call('keep_sharing', pairIds(pair));
  expect(await trackerDays(me)).toBe(90);
});

test('a key that is linked or renewed during a lasting share runs as long, and otherwise 30 days', async () => {
  const { me, partner, pair } = await sharingLasting(stage, 'inviter', { direction: 'mine' });
  expect(await daysUntil((await me.call('link_tracker')).expires_at)).toBe(90);
  expect(await daysUntil((await partner.call('link_tracker')).expires_at)).toBe(30);
  expect(await daysUntil((await me.call('renew_tracker')).expires_at)).toBe(90);
  await stage.advanceClock(80 * DAY_S);
  await me.call('renew_tracker');
  expect([await trackerDays(me), await daysLeft(me, pair)]).toEqual([30, { share: 10, mine: 10 }]);
});

test('a lasting yes neither revives nor shortens a key', async () => {
  const { me, partner, pair } = await paired(stage);
  await me.call('link_tracker');
  await stage.advanceClock(31 * DAY_S);
  const proposal = await propose(partner, pair, LASTING);
  await stage.advanceClock(12 * HOUR_S);
  await stage.makeRecent(partner);
  await partner.call('link_tracker');
  await connectLasting(partner, await stage.person('Cleo'));
  await acceptLasting(me, proposal);
  expect([(await me.call('get_overview')).me.tracker, await trackerDays(partner)]).toEqual([null, 90]);
});
