import { expect, test } from 'vitest';
import { rolledBack } from './helpers/direct-sql.ts';
import type { Person } from '../support/people.ts';
import { sent, subscribe } from './helpers/notices.ts';
import { usePings } from './helpers/pings.ts';
import { accept, DAY_S, GHENT, HOUR_S, type PairArgument, propose, sharing } from './helpers/scenes.ts';
import { sharingOneWay, SIDES, watching } from './helpers/scenes.ts';
import { useStage } from './helpers/stage.ts';
import { kindsIn, lastLine, linesOfKind, logOf, look, refusal, secondsBetween, shareSeenBy } from './helpers/views.ts';

const stage = useStage();
const listen = usePings(stage);

const ago = async (seconds: number) => new Date((await stage.nowMs()) - seconds * 1000).toISOString();
const timerOf = async (who: Person, pair: PairArgument) => (await shareSeenBy(who, pair)).paused_until;

async function pausedForTenMinutes() {
  const scene = await sharing(stage);
  await scene.me.call('pause_share', { ...scene.pair, for_s: 600 });
  return { ...scene, until: await timerOf(scene.me, scene.pair) };
}

async function expectPlainPause(who: Person, pair: PairArgument) {
  expect(await shareSeenBy(who, pair)).toMatchObject({ paused_by_me: true, paused_until: null });
  await stage.advanceClock(1200);
  expect(await shareSeenBy(who, pair)).toMatchObject({ paused_by_me: true, paused_until: null });
  expect(await linesOfKind(who, pair, 'resumed')).toEqual([]);
}

test.each(SIDES)("the %s's pause ends by the server's clock, and is logged as of then", async (side) => {
  const { me, partner, pair } = await watching(stage, side);
  await me.call('pause_share', { ...pair, for_s: 600 });
  const until = await timerOf(me, pair);
  expect(secondsBetween((await lastLine(me, pair)).at, until)).toBeCloseTo(600, -1);
  await stage.advanceClock(540);
  await expect(look(partner, pair)).rejects.toMatchObject(refusal('not_shared'));
  await stage.advanceClock(360);
  expect(await shareSeenBy(partner, pair)).toMatchObject({ live: true, paused_by_partner: false });
  expect(await lastLine(partner, pair)).toMatchObject({ kind: 'resumed', actor_id: me.id, at: until, detail: {} });
  expect([await timerOf(me, pair), await look(partner, pair)]).toEqual([null, null]);
});

test('no fix of either person from before its end is stored', async () => {
  const { me, partner, pair } = await pausedForTenMinutes();
  await stage.advanceClock(900);
  for (const who of [me, partner]) await who.call('publish_position', { ...GHENT, age_ms: 450_000 });
  expect(await stage.count('positions')).toBe(0);
  await me.call('publish_position', { ...GHENT, age_ms: 150_000 });
  expect(await look(partner, pair)).toMatchObject(GHENT);
});

test('the partner cannot tell it from a plain pause, nor that it was changed', async () => {
  const { me, partner, pair, until } = await pausedForTenMinutes();
  const laptop = await stage.secondDevice(me);
  expect([await timerOf(laptop, pair), await timerOf(partner, pair)]).toEqual([until, null]);
  expect(JSON.stringify(await partner.call('export_my_data'))).not.toContain(until);
  const [log, mine, theirs] = [await logOf(partner, pair), await listen(me), await listen(partner)];
  expect(log.at(-1)!.detail).toEqual({});
  await me.call('pause_share', { ...pair, for_s: 900 });
  await me.call('pause_share', pair);
  expect([await logOf(partner, pair), await theirs.received()]).toEqual([log, []]);
  expect(await mine.received()).toContainEqual({ event: 'changed' });
});

test('upkeep ends it while nobody asks, with a ping and no notification', async () => {
  const { me, partner } = await pausedForTenMinutes();
  for (const who of [me, partner]) await subscribe(who);
  const pings = await listen(partner);
  await stage.advanceClock(600);
  await stage.sql('select private.sweep()');
  expect([await stage.count('share_sides where paused'), await sent(stage)]).toEqual([0, []]);
  expect(await pings.received()).toEqual([{ event: 'changed' }]);
});

test.each([0, 0.5, -1, DAY_S + 1, 1e300, '600', 'soon', true, [600], { s: 600 }, null].map((value) => [value]))(
  'for_s = %j is a plain pause',
  async (for_s) => {
    const { me, pair } = await sharing(stage);
    await me.call('pause_share', { ...pair, for_s });
    await expectPlainPause(me, pair);
  },
);

test.each([1, 1.5, DAY_S])('for_s = %j sets a timer', async (for_s) => {
  const { me, pair } = await sharing(stage, 'inviter', { duration_s: 2 * DAY_S });
  await me.call('pause_share', { ...pair, for_s });
  await stage.advanceClock(for_s);
  expect((await kindsIn(me, pair)).slice(-2)).toEqual(['paused', 'resumed']);
});

test('from another sign-in, or from someone with no sender, it is a plain pause', async () => {
  const { me, partner, pair } = await sharingOneWay(stage);
  for (const who of [await stage.secondDevice(me), partner]) {
    await who.call('pause_share', { ...pair, for_s: 600 });
    await expectPlainPause(who, pair);
  }
});

test('it adds no timer to a standing pause', async () => {
  const { me, pair } = await sharing(stage);
  await me.call('pause_share', pair);
  await me.call('pause_share', { ...pair, for_s: 600 });
  await expectPlainPause(me, pair);
});

test('a second one can move the end later, and never earlier', async () => {
  const { me, pair, until } = await pausedForTenMinutes();
  await me.call('pause_share', { ...pair, for_s: 60 });
  expect(await timerOf(me, pair)).toBe(until);
  await me.call('pause_share', { ...pair, for_s: 1200 });
  expect(secondsBetween(until, await timerOf(me, pair))).toBeGreaterThanOrEqual(600);
});

test('a plain pause cancels the timer, and so does a timed one from another sign-in', async () => {
  for (const isElsewhere of [false, true]) {
    await stage.erase();
    const { me, pair } = await pausedForTenMinutes();
    await (isElsewhere
      ? (await stage.secondDevice(me)).call('pause_share', { ...pair, for_s: 900 })
      : me.call('pause_share', pair));
    await expectPlainPause(me, pair);
  }
});

test("a change of sender cancels it, also when the role comes back, and leaves the partner's", async () => {
  const { me: phone, partner, pair } = await pausedForTenMinutes();
  await partner.call('pause_share', { ...pair, for_s: DAY_S });
  await phone.call('become_sender');
  expect(await timerOf(phone, pair)).not.toBeNull();
  await (await stage.secondDevice(phone)).call('become_sender');
  await phone.call('become_sender');
  await expectPlainPause(phone, pair);
  expect(await timerOf(partner, pair)).not.toBeNull();
});

test.each(['stays vacant', 'is taken'])('the end of its sign-in cancels it, if the role %s', async (role) => {
  const { me: phone, pair } = await pausedForTenMinutes();
  const laptop = await stage.secondDevice(phone);
  await phone.client.auth.signOut({ scope: 'local' });
  if (role === 'is taken') await laptop.call('become_sender');
  await expectPlainPause(laptop, pair);
});

test('a sign-out after its end does not bring the pause back', async () => {
  const { me, partner, pair, until } = await pausedForTenMinutes();
  await stage.advanceClock(900);
  await me.client.auth.signOut({ scope: 'local' });
  expect(await lastLine(partner, pair)).toMatchObject({ kind: 'resumed', at: until });
});

test('a resume ends it early, and leaves no timer for the next pause', async () => {
  const { me, pair } = await pausedForTenMinutes();
  await me.call('resume_share', pair);
  expect(await timerOf(me, pair)).toBeNull();
  await stage.advanceClock(900);
  expect(await linesOfKind(me, pair, 'resumed')).toHaveLength(1);
});

test("it lifts only its owner's pause, and outlasts a renewal", async () => {
  const { me, partner, pair, until } = await pausedForTenMinutes();
  await partner.call('pause_share', pair);
  await accept(me, await propose(partner, pair));
  expect(await timerOf(me, pair)).toBe(until);
  await stage.advanceClock(900);
  expect(await shareSeenBy(me, pair)).toMatchObject({ live: false, paused_by_me: false, paused_by_partner: true });
});

test.each([
  [300, 600, ['resumed', 'resumed', 'lapsed', 'expired']],
  [1200, 600, ['resumed', 'lapsed', 'resumed', 'expired']],
  [2 * HOUR_S, 1200, ['lapsed', 'resumed', 'expired']],
])('timers of %i and %i s take their place among what time ends', async (mine, theirs, kinds) => {
  const { me, partner, pair } = await sharing(stage);
  await me.call('pause_share', { ...pair, for_s: mine });
  await partner.call('pause_share', { ...pair, for_s: theirs });
  await propose(me, pair, { duration_s: 900 });
  await stage.advanceClock(DAY_S);
  const lines = (await logOf(me, pair)).slice(-kinds.length);
  expect(lines.map(({ kind }) => kind)).toEqual(kinds);
  expect(lines).toEqual(lines.toSorted((a, b) => secondsBetween(b.at, a.at)));
});

test('it counts from the tap, so that a late or repeated request ends at the same moment', async () => {
  const { me, pair } = await sharing(stage);
  await stage.advanceClock(300);
  const pause = { ...pair, for_s: 600, tapped_at: await ago(200) };
  for (let round = 0; round < 2; round += 1) {
    await me.call('pause_share', pause);
    expect(secondsBetween(pause.tapped_at, await timerOf(me, pair))).toBe(600);
    await stage.advanceClock(100);
  }
});

test('one that arrives after its end still erases what was stored, and one from the future counts from now', async () => {
  const { me, partner, pair } = await watching(stage);
  await stage.advanceClock(900);
  await me.call('pause_share', { ...pair, for_s: 60, tapped_at: await ago(600) });
  await stage.advanceClock(1);
  const [paused, resumed] = (await logOf(me, pair)).slice(-2);
  expect([resumed!.kind, await look(partner, pair)]).toEqual(['resumed', null]);
  expect(secondsBetween(paused!.at, resumed!.at)).toBeGreaterThan(0);
  await me.call('pause_share', { ...pair, for_s: 60, tapped_at: 'infinity' });
  await stage.advanceClock(60);
  expect(await shareSeenBy(me, pair)).toMatchObject({ live: true });
});

test.each(['pause_share', 'stop_share'])(
  'a %s that was tapped before its end and arrives after it wins',
  async (name) => {
    const { me, partner, pair } = await pausedForTenMinutes();
    await stage.advanceClock(900);
    await me.call(name, { ...pair, tapped_at: await ago(600) });
    await expect(look(partner, pair)).rejects.toMatchObject(refusal('not_shared'));
  },
);

test('after 60 resumes of mine in an hour, my pauses get no timer until that hour is over', async () => {
  const { me, partner, pair } = await sharing(stage, 'inviter', { duration_s: DAY_S });
  await stage.sql("select private.log_pair_event($1, 'resumed', $2) from generate_series(1, 59)", [
    pair.pair_id,
    me.id,
  ]);
  const pause = (who: Person) => who.call('pause_share', { ...pair, for_s: 600 });
  await pause(me);
  await stage.advanceClock(600);
  for (const who of [me, partner]) await pause(who);
  expect([await timerOf(me, pair), await timerOf(partner, pair)]).toEqual([null, expect.any(String)]);
  await stage.advanceClock(HOUR_S);
  await me.call('resume_share', pair);
  await pause(me);
  expect(await timerOf(me, pair)).not.toBeNull();
});

test('a timer that runs out in the middle of a publish lets in no fix from the pause', async () => {
  const { me, pair } = await sharing(stage);
  const [{ start }] = await stage.sql("select (private.now() + interval '1 minute')::text as start");
  await me.call('pause_share', { ...pair, for_s: 600 });
  const replies = [];
  // The clock moves a millisecond each time that it is read, so the timer ends between each two readings in turn.
  for (let endsAfterMs = 0; endsAfterMs < 8; endsAfterMs += 1) {
    const { reply, stored } = await rolledBack(stage, me, async ({ call, query }) => {
      await query(`reset role; create sequence private.ticks;
        create or replace function private.now() returns timestamptz
        return timestamptz '${start}' + nextval('private.ticks') * interval '1 ms';
        update private.share_sides set paused_until = timestamptz '${start}' + interval '${endsAfterMs} ms' where paused`);
      return {
        reply: await call('publish_position', { ...GHENT, age_ms: 500 }),
        stored: (await query('select from private.positions')).rowCount,
      };
    });
    expect(stored).toBe(0);
    replies.push(reply.sharing);
  }
  expect(new Set(replies)).toEqual(new Set([true, false]));
});
