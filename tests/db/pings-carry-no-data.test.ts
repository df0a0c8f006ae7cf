import { describe, expect, test } from 'vitest';
import { rolledBack } from './helpers/direct-sql.ts';
import { usePings } from './helpers/pings.ts';
import { accept, GHENT, HOUR_S, LEUVEN, paired, propose, sharing, SIDES } from './helpers/scenes.ts';
import { useStage } from './helpers/stage.ts';

const stage = useStage();
const listen = usePings(stage);
const CHANGED = { event: 'changed' };

describe.each(SIDES)('as the %s', (side) => {
  test('each change of state pings both of us, emptily, and nobody else', async () => {
    const { me, partner, pair } = await paired(stage, side);
    const ears = [await listen(me), await listen(partner)];
    const outsider = await listen(await stage.person('Cleo'));
    let proposal = {};
    const steps = {
      propose: async () => (proposal = await propose(partner, pair)),
      decline: () => me.call('decline_share', proposal),
      proposeAgain: async () => (proposal = await propose(partner, pair)),
      accept: () => accept(me, proposal),
      look: () => me.call('open_look', pair),
      blur: () => me.call('set_precision', { ...pair, precision_level: 'approximate' }),
      meet: () => me.call('set_meeting_point', { ...pair, ...GHENT }),
      note: () => me.call('set_meeting_note', { ...pair, note: 'Here' }),
      close: () => me.call('close_look', pair),
      clear: () => me.call('clear_meeting_point', pair),
      pause: () => me.call('pause_share', pair),
      resume: () => me.call('resume_share', pair),
      rename: () => me.call('set_profile', { display_name: 'Renamed' }),
      stop: () => me.call('stop_share', pair),
      unpair: () => me.call('unpair', pair),
    };
    for (const [step, run] of Object.entries(steps)) {
      await run();
      for (const ear of ears) {
        const distinct = new Set((await ear.received()).map((ping) => JSON.stringify(ping)));
        expect({ step, pings: [...distinct] }).toEqual({ step, pings: [JSON.stringify(CHANGED)] });
      }
    }
    expect(await outsider.received()).toEqual([]);
  });

  test('a stored fix pings only an open look, with only the pair', async () => {
    const { me, partner, pair } = await sharing(stage, side);
    const [mine, theirs] = [await listen(me), await listen(partner)];
    await me.call('publish_position', GHENT);
    expect(await theirs.received()).toEqual([]);

    await partner.call('open_look', pair);
    await Promise.all([mine.received(), theirs.received()]);
    await partner.call('open_look', pair);
    await me.call('publish_position', LEUVEN);
    expect(await theirs.received()).toEqual([{ event: 'moved', ...pair }]);
    expect(await mine.received()).toEqual([]);

    await me.call('publish_position', { lat: 0, lon: 0 });
    await me.call('publish_position', { ...GHENT, age_ms: 60_000 });
    await stage.advanceClock(61);
    await me.call('publish_position', GHENT);
    expect(await theirs.received()).toEqual([]);
  });
});

test('the inviter is pinged when the invitation is redeemed', async () => {
  const anna = await stage.person('Anna');
  const { code } = await anna.call('create_invitation', { duration_s: HOUR_S });
  const ear = await listen(anna);
  await (await stage.person('Bram')).call('redeem_invitation', { code, precision_level: 'exact' });
  expect(await ear.received()).toContainEqual(CHANGED);
});

test('the sweep pings when a share has run out', async () => {
  const { me } = await sharing(stage);
  const ear = await listen(me);
  await stage.advanceClock(HOUR_S + 1);
  await stage.sql('select private.sweep()');
  expect(await ear.received()).toContainEqual(CHANGED);
});

test("not even a partner can join a person's topic", async () => {
  const { me, partner } = await sharing(stage);
  expect((await listen(me)).status).toBe('SUBSCRIBED');
  expect((await listen(partner, `user:${me.id}`)).status).toBe('CHANNEL_ERROR');
});

test('a look that is rolled back pings nobody', async () => {
  const { me, partner, pair } = await sharing(stage);
  const ear = await listen(partner);
  await rolledBack(stage, me, (transaction) => transaction.call('open_look', pair));
  expect(await ear.received()).toEqual([]);
});

test('a former partner is not pinged', async () => {
  const { me, partner, pair } = await paired(stage);
  await me.call('unpair', pair);
  const ear = await listen(partner);
  await me.call('set_profile', { display_name: 'Renamed' });
  await me.call('stop_everything');
  expect(await ear.received()).toEqual([]);
});
