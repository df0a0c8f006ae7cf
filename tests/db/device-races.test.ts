import { describe, expect, test } from 'vitest';
import { postFix } from '../support/trackers.ts';
import { overlap, overlapWork } from './helpers/race.ts';
import { GHENT, HOUR_S, sharing } from './helpers/scenes.ts';
import { useStage } from './helpers/stage.ts';

// The embedded database has one connection, so nothing in it can overlap.
describe.skipIf(!process.env.TEST_DATABASE_URL)('on a Postgres server', () => {
  const stage = useStage();

  test.each([
    ['link_tracker', 1],
    ['remove_tracker', 0],
  ])('%s ends a key that another device is making', async (name, keysLeft) => {
    const phone = await stage.person('Anna');
    expect(await overlap(stage, [phone, 'link_tracker'], [await stage.secondDevice(phone), name])).toBe('ok');
    expect(await stage.count('trackers')).toBe(keysLeft);
  });

  test('removing a tracker beats its fix', async () => {
    const { me } = await sharing(stage);
    const { key } = await me.call('link_tracker');
    const [moment] = await stage.sql('select private.now() as now');
    const fix = { key, ...GHENT, taken_at_ms: Number(moment!.now) + 1000 };
    await overlap(stage, [me, 'remove_tracker'], [{ ...me, call: () => postFix(stage.server, fix) }, 'post']);
    expect(await stage.count('positions')).toBe(0);
  });

  test("an account that the server's operator is removing cannot make a pair", async () => {
    const [anna, bram] = [await stage.person('Anna'), await stage.person('Bram')];
    const { code } = await anna.call('create_invitation', { duration_s: HOUR_S });
    const removal = `reset role; delete from auth.users where id = '${bram.id}'`;
    const outcome = await overlapWork(stage, bram, (operator) => operator.query(removal), [
      bram,
      'redeem_invitation',
      { code, precision_level: 'exact' },
    ]);
    expect([outcome, await stage.count('pairs')]).toEqual(['signed_out', 0]);
  });
});
