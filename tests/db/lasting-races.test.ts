import { describe, expect, test } from 'vitest';
import { type Move, overlap, overlapWork, race } from './helpers/race.ts';
import {
  connect,
  DAY_S,
  GHENT,
  LASTING,
  pairIds,
  proposed,
  sharing,
  sharingLasting,
  watching,
} from './helpers/scenes.ts';
import { useStage } from './helpers/stage.ts';
import { linesOfKind, shareSeenBy } from './helpers/views.ts';

// The embedded database has one connection, so nothing in it can overlap.
describe.skipIf(!process.env.TEST_DATABASE_URL)('on a Postgres server', () => {
  const stage = useStage();

  test.each(['stop_share', 'pause_share'])(
    'read_positions waits for a %s, and then leaves that person out',
    async (name) => {
      const { me, partner, pair } = await watching(stage);
      let reply;
      const reader = { ...partner, call: async () => (reply = await partner.call('read_positions', pairIds(pair))) };
      expect(await overlap(stage, [me, name, pair], [reader, 'read'])).toBe('ok');
      expect(reply).toMatchObject({ positions: [] });
    },
  );

  test('two people who confirm at once both count', async () => {
    const { me, partner, pair } = await sharingLasting(stage);
    await stage.advanceClock(80 * DAY_S);
    await overlap(stage, [me, 'keep_sharing', pairIds(pair)], [partner, 'keep_sharing', pairIds(pair)]);
    await stage.advanceClock(80 * DAY_S);
    expect(await shareSeenBy(me, pair)).toMatchObject({ live: true });
  });

  test('two people who find a timer run out log it once', async () => {
    const { me, partner, pair } = await sharing(stage);
    await me.call('pause_share', { ...pair, for_s: 60 });
    await stage.advanceClock(60);
    expect(await overlap(stage, [me, 'get_overview'], [partner, 'open_looks', pairIds(pair)])).toBe('ok');
    expect(await linesOfKind(me, pair, 'resumed')).toHaveLength(1);
  });

  test('a sign-out through Auth during a timed pause leaves a plain one', async () => {
    const { me, partner, pair } = await sharing(stage);
    const auth = { ...me, call: () => me.client.auth.signOut({ scope: 'local' }) };
    await overlapWork(stage, me, (phone) => phone.call('pause_share', { ...pair, for_s: 60 }), [auth, 'sign out']);
    await stage.advanceClock(120);
    expect(await shareSeenBy(partner, pair)).toMatchObject({ paused_by_partner: true });
  });

  describe.each(['first', 'second'] as const)('when the first-named comes %s', (order) => {
    test('a Stop and open_looks leave no look open, and the other person on the map', async () => {
      const { me, partner, pair } = await sharing(stage);
      const other = await connect(me, await stage.person('Cleo'));
      expect(await race(stage, order, [partner, 'stop_share', pair], [me, 'open_looks', pairIds(pair, other)])).toBe(
        'ok',
      );
      expect(await linesOfKind(me, pair, 'looked')).toMatchObject(order === 'first' ? [] : [{ ongoing: false }]);
      expect(await linesOfKind(me, other, 'looked')).toMatchObject([{ ongoing: true }]);
    });

    test('a Stop and a confirmation leave no share, and nothing planned for it', async () => {
      const { me, partner, pair } = await sharingLasting(stage);
      const outcome = await race(stage, order, [partner, 'stop_share', pair], [me, 'keep_sharing', pairIds(pair)]);
      expect(outcome).toBe(order === 'first' ? 'not_sender' : 'ok');
      const planned = await stage.count('notices where pair_id is not null and due_at > private.now()');
      expect([await shareSeenBy(me, pair), planned]).toEqual([null, 0]);
    });

    test('a takeover and a timed pause leave no timer', async () => {
      const { me: phone, pair } = await sharing(stage);
      const laptop = await stage.secondDevice(phone);
      await race(stage, order, [laptop, 'become_sender'], [phone, 'pause_share', { ...pair, for_s: 600 }]);
      expect(await shareSeenBy(phone, pair)).toMatchObject({ paused_by_me: true, paused_until: null });
    });

    test('a plain pause and a fix that finds the timer run out leave no position', async () => {
      const { me, pair } = await sharing(stage);
      await me.call('pause_share', { ...pair, for_s: 60 });
      await stage.advanceClock(120);
      await race(stage, order, [me, 'pause_share', pair], [me, 'publish_position', GHENT]);
      expect([await stage.count('positions'), await stage.count('share_sides where paused')]).toEqual([0, 1]);
    });

    test.each(['link_tracker', 'renew_tracker'])(
      "%s and the partner's lasting yes leave a key that lasts",
      async (name) => {
        const { me, partner, pair, proposal } = await proposed(stage, 'inviter', LASTING);
        await me.call('link_tracker');
        const yes: Move = [partner, 'accept_share', { ...proposal, precision_level: 'exact', lasting: true }];
        expect(await race(stage, order, [me, name], yes)).toBe('ok');
        expect((await me.call('get_overview')).me.tracker.expires_at).toBe((await shareSeenBy(me, pair)).keep_by);
      },
    );
  });
});
