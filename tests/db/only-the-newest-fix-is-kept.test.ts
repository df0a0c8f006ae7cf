import { describe, expect, test } from 'vitest';
import { tablesHolding } from './helpers/direct-sql.ts';
import { accept, DAY_S, GHENT, LEUVEN, MINUTE_S, proposed, sharing, SIDES } from './helpers/scenes.ts';
import { useStage } from './helpers/stage.ts';
import { look, secondsBetween } from './helpers/views.ts';

const stage = useStage();

describe.each(SIDES)('as the %s', (side) => {
  test('a new fix leaves no trail of the last', async () => {
    const { me, partner, pair } = await sharing(stage, side);
    await me.call('publish_position', GHENT);
    expect(await tablesHolding(stage, String(GHENT.lat))).toEqual(['private.positions']);
    await me.call('publish_position', LEUVEN);
    expect(await look(partner, pair)).toMatchObject(LEUVEN);
    expect(await tablesHolding(stage, String(GHENT.lat))).toEqual([]);
    await me.call('stop_share', pair);
    expect(await tablesHolding(stage, String(LEUVEN.lat))).toEqual([]);
  });

  test('I cannot read my own position back', async () => {
    const { me, pair } = await sharing(stage, side);
    await me.call('publish_position', GHENT);
    expect(await look(me, pair)).toBeNull();
    const replies = [await me.call('get_overview'), await me.call('export_my_data')];
    expect(JSON.stringify(replies)).not.toContain(String(GHENT.lat));
  });

  test('a fix taken before the second yes is ignored', async () => {
    const { me, partner, pair, proposal } = await proposed(stage, side);
    await stage.advanceClock(5 * MINUTE_S);
    await accept(partner, proposal);
    const reply = await me.call('publish_position', { ...GHENT, age_ms: 30_000 });
    expect(reply).toMatchObject({ sharing: true });
    expect(await look(partner, pair)).toBeNull();
  });
});

test('a fix that arrives late does not replace a newer one', async () => {
  const { me, partner, pair } = await sharing(stage);
  await stage.advanceClock(MINUTE_S);
  await me.call('publish_position', { lat: 10.01, lon: 20 });
  await me.call('publish_position', { lat: 10, lon: 20, age_ms: 5000 });
  expect(await look(partner, pair)).toMatchObject({ lat: 10.01, lon: 20 });
});

test("a fix is dated by the server's clock and its age, and stays while nothing arrives", async () => {
  const { me, partner, pair } = await sharing(stage);
  await stage.advanceClock(2 * MINUTE_S);
  await me.call('publish_position', { ...GHENT, age_ms: 60_000 });
  await stage.advanceClock(4 * MINUTE_S);
  await partner.call('open_look', pair);
  const { server_time, position } = await partner.call('read_position', pair);
  expect(secondsBetween(position.taken_at, server_time)).toBeCloseTo(5 * MINUTE_S, -1);
});

test('(0, 0) is ignored and does not reset the age', async () => {
  const { me, partner, pair } = await sharing(stage);
  await me.call('publish_position', { lat: 10, lon: 20 });
  const before = await look(partner, pair);
  await stage.advanceClock(30);
  const reply = await me.call('publish_position', { lat: 0, lon: 0 });
  expect(reply).toEqual({ sharing: true, watched: true });
  expect(await look(partner, pair)).toEqual(before);
});

test.each([
  [51.48, 0],
  [0, 32.5],
  [-16.8, 179.999],
  [-16.8, -179.999],
  [90, 180],
  [-90, -180],
])('(%d, %d) is a place', async (lat, lon) => {
  const { me, partner, pair } = await sharing(stage);
  await me.call('publish_position', { lat, lon });
  expect(await look(partner, pair)).toMatchObject({ lat, lon });
});

test('a position older than 24 h is unreadable at once, and then swept', async () => {
  const { me, partner, pair } = await sharing(stage, 'inviter', { duration_s: 30 * DAY_S });
  await me.call('publish_position', GHENT);
  await stage.advanceClock(DAY_S - MINUTE_S);
  await stage.sql('select private.sweep()');
  expect(await look(partner, pair)).toMatchObject(GHENT);
  await stage.advanceClock(2 * MINUTE_S);
  expect(await look(partner, pair)).toBeNull();
  await stage.sql('select private.sweep()');
  expect(await stage.count('positions')).toBe(0);
});
