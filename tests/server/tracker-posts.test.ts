import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { createTrackHandler } from '../../supabase/functions/track/handler.ts';
import { GHENT, sharing } from '../db/helpers/scenes.ts';
import { useStage } from '../db/helpers/stage.ts';
import { look } from '../db/helpers/views.ts';
import { postFix } from '../support/trackers.ts';

const stage = useStage();
const MIB = 1024 * 1024;
afterEach(() => void vi.restoreAllMocks());

function post(body: BodyInit, key = '') {
  const init = { method: 'POST', body, duplex: 'half', headers: { authorization: `Basic ${btoa(`a:${key}`)}` } };
  return fetch(`${stage.server.url}/functions/v1/track`, init);
}

test('what is no report of a tracker app gets success, and never reaches the database', async () => {
  const { me } = await sharing(stage);
  const { key } = await me.call('link_tracker');
  const card = JSON.stringify({ _type: 'card', face: 'A'.repeat(MIB - 100) });
  for (const body of ['', '{', '\0', '{"a":'.repeat(10_000), new Uint8Array([255, 254, 0]), card]) {
    const response = await post(body, key);
    expect([response.status, await response.text()]).toEqual([200, '[]']);
  }
  expect((await me.call('get_overview')).me.tracker).toMatchObject({ last_used_at: null, last_outcome: null });
});

test('a body past 1 MiB gets a 413, also when its length is not announced', async () => {
  expect((await post('x'.repeat(MIB + 1))).status).toBe(413);
  expect((await post(new Blob(['x'.repeat(MIB + 1)]).stream())).status).toBe(413);
});

test('a queue of 450 fixes, sent oldest first at full speed, ends with the newest shown', async () => {
  const { me, partner, pair } = await sharing(stage);
  const { key } = await me.call('link_tracker');
  const firstMs = Date.now() + 1;
  for (let count = 1; count <= 450; count += 1) {
    const response = await postFix(stage.server, { key, lat: 50, lon: count / 10, taken_at_ms: firstMs + count });
    expect([response.status, await response.text()]).toEqual([200, '[]']);
  }
  expect(await look(partner, pair)).toMatchObject({ lon: 45 });
});

test("an approximate side's area keeps up with a queue, counting its 5 minutes in the fixes' own time", async () => {
  const { me, partner, pair } = await sharing(stage);
  const { key } = await me.call('link_tracker');
  await me.call('set_precision', { ...pair, precision_level: 'approximate' });
  const firstMs = Date.now();
  await stage.advanceClock(16 * 60);
  onTestFinished(() => stage.server.resetClock());
  for (let minute = 1; minute <= 16; minute += 1) {
    await postFix(stage.server, { key, lat: 50, lon: minute, taken_at_ms: firstMs + minute * 60_000 });
  }
  expect((await look(partner, pair)).lon).toBeCloseTo(16, 0);
});

test('past the pace a post waits, and when too many wait the app is told to keep it', async () => {
  const stored = [];
  const handle = createTrackHandler(async (_name, { lon }) => stored.push(lon));
  vi.useFakeTimers({ toFake: ['setTimeout', 'performance'] });
  onTestFinished(() => void vi.useRealTimers());
  const replies = Array.from({ length: 501 }, (_, lon) =>
    handle(new Request(`http://samen.example/?id=${'a'.repeat(32)}&lat=1&lon=${lon}&timestamp=1`)),
  );
  expect([(await replies[500]).status, stored.length]).toEqual([429, 300]);
  await vi.runAllTimersAsync();
  expect(stored).toEqual([...Array(500).keys()]);
});

test('the owner is told of a post without a real position, and of an SOS', async () => {
  const { me, partner, pair } = await sharing(stage);
  const { key } = await me.call('link_tracker');
  const trackerAfter = async (fields) => {
    await post(`id=${key}&timestamp=${Date.now() + 1}&${fields}`);
    return (await me.call('get_overview')).me.tracker;
  };
  expect(await trackerAfter('location=48.1,11.5')).toMatchObject({ last_outcome: 'stored', last_alarm_at: null });
  expect(await trackerAfter('lat=1&lon=2&mock=true')).toMatchObject({ last_outcome: 'no_position' });
  expect(await trackerAfter('alarm=sos')).toMatchObject({ last_alarm_at: expect.any(String) });
  expect(await look(partner, pair)).toMatchObject({ lat: 48.1, lon: 11.5 });
});

test('a failing database gives a 503, and a log line without key or coordinate', async () => {
  const logged = vi.spyOn(console, 'error').mockImplementation(() => {});
  await stage.sql('alter table private.trackers rename to gone');
  const response = await postFix(stage.server, { key: 'a'.repeat(32), ...GHENT, taken_at_ms: Date.now() });
  await stage.sql('alter table private.gone rename to trackers');
  expect(response.status).toBe(503);
  expect(logged.mock.calls).toEqual([['A tracker post failed (42P01)']]);
});

test('a signed-in person cannot call what is meant for the Edge Functions', async () => {
  const anna = await stage.person('Anna');
  await expect(anna.call('claim_messages', { by_mail: true })).rejects.toMatchObject({ status: 404 });
  await expect(anna.call('keep_push_keys', { public_key: 'a', private_key: 'b' })).rejects.toMatchObject({
    status: 404,
  });
});
