import { describe, expect, test } from 'vitest';
import { rolledBack } from './helpers/direct-sql.ts';
import { LEUVEN, MINUTE_S, proposed, sharing, SIDES, watching } from './helpers/scenes.ts';
import { useStage } from './helpers/stage.ts';
import { kindsIn, lastLine, linesOfKind, refusal, secondsBetween, shareSeenBy } from './helpers/views.ts';

const stage = useStage();

describe.each(SIDES)('as the %s', (side) => {
  test('I read nothing before my look is in both logs', async () => {
    const { me, partner, pair } = await sharing(stage, side);
    await partner.call('publish_position', LEUVEN);
    await expect(me.call('read_position', pair)).rejects.toMatchObject(refusal('look_required'));

    const reply = await me.call('open_look', pair);
    expect(Object.keys(reply)).toEqual(['until']);
    const line = await lastLine(partner, pair);
    expect(line).toMatchObject({ kind: 'looked', actor_id: me.id, ongoing: true });
    expect(secondsBetween(line.at, reply.until)).toBeCloseTo(60, 0);
    expect(await lastLine(me, pair)).toEqual(line);
    expect((await me.call('read_position', pair)).position).toMatchObject(LEUVEN);
  });

  test("my partner's look is not mine", async () => {
    const { me, partner, pair } = await sharing(stage, side);
    await partner.call('open_look', pair);
    await expect(me.call('read_position', pair)).rejects.toMatchObject(refusal('look_required'));
  });

  test('a look that was rolled back opens nothing', async () => {
    const { me, partner, pair } = await sharing(stage, side);
    await partner.call('publish_position', LEUVEN);
    await rolledBack(stage, me, (transaction) => transaction.call('open_look', pair));
    expect(await kindsIn(partner, pair)).not.toContain('looked');
    await expect(me.call('read_position', pair)).rejects.toMatchObject(refusal('look_required'));
  });

  test.each([
    ['plainly', 'select 1', 'select 1'],
    ['inside a savepoint', 'savepoint hidden', 'release savepoint hidden'],
  ])('a look opened %s cannot be read by the same transaction', async (_how, before, after) => {
    const { me, partner, pair } = await sharing(stage, side);
    await partner.call('publish_position', LEUVEN);
    const attempt = rolledBack(stage, me, async (transaction) => {
      await transaction.query(before);
      await transaction.call('open_look', pair);
      await transaction.query(after);
      await transaction.call('open_look', pair);
      return transaction.call('read_position', pair);
    });
    await expect(attempt).rejects.toThrow('look_required');
  });

  test('a look cannot be stretched by a transaction that never commits', async () => {
    const { me, pair } = await watching(stage, side);
    const { server_time } = await me.call('get_overview');
    const attempt = rolledBack(stage, me, async (transaction) => {
      async function setClockAhead(seconds: number) {
        const moment = new Date(Date.parse(server_time) + seconds * 1000).toISOString();
        await transaction.query(`reset role;
          create or replace function private.now() returns timestamptz return timestamptz '${moment}';
          set local role authenticated`);
      }
      await setClockAhead(40);
      await transaction.call('open_look', pair);
      await setClockAhead(80);
      return transaction.call('read_position', pair);
    });
    await expect(attempt).rejects.toThrow('look_required');
  });

  test('a look lasts 60 s, and the next one is a new line', async () => {
    const { me, partner, pair } = await sharing(stage, side);
    await me.call('open_look', pair);
    await stage.advanceClock(55);
    expect(await me.call('read_position', pair)).toMatchObject({ position: null });
    await stage.advanceClock(6);
    await expect(me.call('read_position', pair)).rejects.toMatchObject(refusal('look_required'));
    await me.call('open_look', pair);
    expect(await linesOfKind(partner, pair, 'looked')).toHaveLength(2);
  });

  test('unbroken watching is one line whose end moves', async () => {
    const { me, partner, pair } = await sharing(stage, side);
    await me.call('open_look', pair);
    const first = await lastLine(partner, pair);
    await stage.advanceClock(45);
    await me.call('open_look', pair);
    await stage.advanceClock(45);
    const { until } = await me.call('open_look', pair);
    await stage.advanceClock(61);
    expect(await linesOfKind(partner, pair, 'looked')).toEqual([{ ...first, until, ongoing: false }]);
    expect(secondsBetween(first.at, until)).toBeCloseTo(150, -1);
  });

  test('my partner is told while I look', async () => {
    const { me, partner, pair } = await sharing(stage, side);
    const isWatched = async (who = partner) => [
      (await shareSeenBy(who, pair)).partner_is_looking,
      (await who.call('publish_position', LEUVEN)).watched,
    ];
    expect(await isWatched()).toEqual([false, false]);
    await me.call('open_look', pair);
    expect(await isWatched()).toEqual([true, true]);
    expect(await isWatched(me)).toEqual([false, false]);
    await stage.advanceClock(61);
    expect(await isWatched()).toEqual([false, false]);
  });

  test.each(['pause_share', 'stop_share', 'unpair'])('%s closes both looks', async (no) => {
    const { me, pair } = await watching(stage, side);
    await stage.advanceClock(10);
    await me.call(no, pair);
    const looks = await linesOfKind(me, pair, 'looked');
    const lengths = looks.map(({ at, until }) => secondsBetween(at, until!));
    expect(lengths).toEqual([expect.closeTo(10, -1), expect.closeTo(10, -1)]);
  });

  test('a stop does not lengthen a look that had ended', async () => {
    const { me, pair } = await watching(stage, side);
    await stage.advanceClock(10 * MINUTE_S);
    const looks = await linesOfKind(me, pair, 'looked');
    await me.call('stop_share', pair);
    expect(await linesOfKind(me, pair, 'looked')).toEqual(looks);
  });

  test('a refused look is not logged', async () => {
    const { me, pair } = await proposed(stage, side);
    await expect(me.call('open_look', pair)).rejects.toMatchObject(refusal('not_shared'));
    expect(await kindsIn(me, pair)).not.toContain('looked');
  });
});
