import { expect, test } from 'vitest';
import { GHENT, LEUVEN, propose } from '../db/helpers/scenes.ts';
import type { Sent } from '../support/device-network.ts';
import { postFix } from '../support/trackers.ts';
import { seenBy, signInAgain } from '../support/people.ts';
import { confirmed, expectSent, MINUTE_MS, pairIn, positionIn, publishedFor, setUpDevices } from './scenes.ts';

const { server, devices, couple, open } = await setUpDevices();

/** Anna's phone shows Bram in Leuven. */
async function looking(options?: Parameters<typeof couple>[0]) {
  const scene = await couple(options);
  const { bram, pairId, phone } = scene;
  await bram.call('publish_position', LEUVEN);
  const leave = phone.device.look(pairId);
  const position = () => positionIn(phone.snapshot(), pairId);
  await phone.until(position);
  return { ...scene, leave, position };
}

test('a look of 12 s is logged as that, and leaving ends "is looking now" without any time passing', async () => {
  const { anna, bram, pair, pairId, leave } = await looking();
  const watched = await open(bram, { standsStill: true });
  expect(pairIn(watched.snapshot(), pairId)?.share?.partner_is_looking).toBe(true);
  const lastLine = async () => (await bram.call('list_events', pair))[0];
  await devices.pass(12_000);
  const open12s = await lastLine();
  expect(open12s).toMatchObject({ kind: 'looked', actor_id: anna.id, ongoing: true });
  expect(Date.parse(open12s.until)).toBeLessThanOrEqual(Date.parse((await bram.call('get_overview')).server_time));

  leave();
  await watched.until((snapshot) => pairIn(snapshot, pairId)?.share?.partner_is_looking === false);
  const { at, until, ongoing } = await lastLine();
  expect(ongoing).toBeFalsy();
  expect(Date.parse(until) - Date.parse(at)).toBeGreaterThanOrEqual(12_000);
  expect(Date.parse(until)).toBeLessThanOrEqual(Date.parse((await bram.call('get_overview')).server_time));
});

test.each(['offline', 'unanswered'])('a look that is %s for 60 s shows no position', async (trouble) => {
  const { pairId, phone, position } = await looking({ browser: { standsStill: true } });
  const reconnect = phone.network.intercept(
    () => true,
    () => new Promise(() => {}),
    { times: Infinity },
  );
  phone.network.setOnline(trouble !== 'offline');
  await devices.pass(59_000);
  expect(position()).toMatchObject(LEUVEN);
  await devices.pass(1000);
  expect(phone.snapshot().looks[pairId]).toMatchObject({ reading: null, isUnconfirmed: true });

  reconnect();
  phone.network.setOnline(true);
  await expect.poll(() => devices.pass(5000).then(position)).toMatchObject(LEUVEN);
});

test('a ping that fails to come is made up for', async () => {
  const { bram, phone, position } = await looking({ browser: { standsStill: true } });
  await bram.call('publish_position', GHENT);
  await expect.poll(position).toMatchObject(GHENT);
  phone.network.losePings();
  await bram.call('publish_position', LEUVEN);
  await devices.pass(35_000);
  await expect.poll(position).toMatchObject(LEUVEN);
});

test('a Stop whose ping is lost takes the marker away at the next renewal', async () => {
  const { bram, pair, phone, position } = await looking({ browser: { standsStill: true } });
  await devices.pass(20_000);
  await bram.call('publish_position', GHENT);
  await expect.poll(position).toMatchObject(GHENT);
  phone.network.losePings();
  await bram.call('stop_share', pair);
  await devices.pass(11_000);
  await expect.poll(position).toBeUndefined();
});

test('a look that fades without a ping stops showing as one', async () => {
  const { bram, pair, pairId, phone } = await couple({ browser: { standsStill: true } });
  const isLookedAt = () => pairIn(phone.snapshot(), pairId)?.share?.partner_is_looking;
  await bram.call('open_look', pair);
  await phone.until(isLookedAt);
  await devices.pass(30_000);
  await phone.device.refresh();
  await devices.pass(31_000);
  await expect.poll(isLookedAt).toBe(false);
});

test('pings work again after each time offline, also after longer than a token lasts', async () => {
  const { bram, pair, pairId, phone, position } = await looking({ terms: { duration_s: 8 * 3600 } });
  for (const awayMs of [62_000, 120 * MINUTE_MS]) {
    phone.network.setOnline(false);
    await devices.pass(awayMs);
    expect(position()).toBeUndefined();
    await bram.call('stop_share', pair);
    phone.network.setOnline(true);
    await phone.until((snapshot) => pairIn(snapshot, pairId)?.share === null);

    // With nothing shared the next poll is 90 s away, so only the pings can bring this.
    await propose(bram, pair, { duration_s: 8 * 3600 });
    const proposal = await phone.until((snapshot) => pairIn(snapshot, pairId)?.proposal);
    await phone.device.accept(pairId, proposal, 'exact');
    await bram.call('publish_position', LEUVEN);
    await phone.until(position);
  }
});

test('an answer that was under way when the network went does not count as a connection', async () => {
  const { bram, phone, position } = await looking();
  async function goOfflineBeforeNews(sent: Sent) {
    const response = await sent.forward();
    const isNews = (await response.clone().json()).positions[0].position.lat === GHENT.lat;
    if (isNews) phone.network.setOnline(false, { sparesReplies: true });
    return response;
  }
  phone.network.intercept('read_positions', goOfflineBeforeNews, { times: Infinity });
  await bram.call('publish_position', GHENT);
  expect(await phone.until((snapshot) => position()?.lat === GHENT.lat && snapshot)).toMatchObject({ isOffline: true });
});

test('a slow read never replaces a newer position', async () => {
  const { bram, phone, position } = await looking();
  const seen: unknown[] = [];
  phone.device.subscribe(() => seen.push(position()?.lat));
  const slow = phone.network.hold('read_positions', 'reply');
  await bram.call('publish_position', { ...LEUVEN, lat: 50.9 });
  await slow.reached;
  await bram.call('publish_position', { ...LEUVEN, lat: 51 });
  await phone.device.refresh();
  await slow.release();
  await phone.until(() => position()?.lat === 51);
  await phone.device.refresh();
  expect([...new Set(seen.slice(seen.indexOf(51)))]).toEqual([51]);
});

test('a hidden page neither looks nor sends, and does both again when shown', async () => {
  const { bram, pair, phone, position } = await looking();
  phone.setVisible(false);
  expect([position(), phone.sensor.isOn()]).toEqual([undefined, false]);
  await expect.poll(async () => (await bram.call('get_overview')).pairs[0].share.partner_is_looking).toBe(false);
  phone.network.clearSent();
  await devices.pass(40_000);
  await phone.device.refresh();
  expect(phone.network.sent('open_looks')).toEqual([]);

  phone.setVisible(true);
  await phone.until(position);
  await expectSent(phone, bram, pair);
});

test('one fix is there after a reload, and leaves when the time is up', async () => {
  const { pairId, phone, position } = await looking({ terms: { duration_s: 40 } });
  phone.reload();
  phone.device.look(pairId);
  expect(await phone.until(position)).toMatchObject(LEUVEN);
  await devices.pass(41_000);
  expect(position()).toBeUndefined();
  await phone.until((snapshot) => pairIn(snapshot, pairId)?.share === null);
});

// The viewer's clock stands still, so it never polls: only a ping can take the position away.
test.each<[string, (bram, other) => Promise<unknown>]>([
  ['its password is changed elsewhere', (bram, other) => other.device.account.changePassword(passwordsOf(bram))],
  ['it is signed out from elsewhere', async (bram, other) => other.device.endSignIn(bram.signInId)],
  [
    'it signs out after a takeover',
    (bram, other) => other.device.sendFromHere().then(() => bram.client.auth.signOut({ scope: 'local' })),
  ],
])("a phone's position leaves the viewer's map when %s", async (_, end) => {
  const { anna, bram, pairId, phone, position } = await looking({ browser: { standsStill: true } });
  const other = await devices.signIn(bram);
  expect(position()).toMatchObject(LEUVEN);
  await end(bram, other);
  await phone.until(() => position() === null);
  expect(await seenBy(anna, pairId)).toBeNull();
});

const passwordsOf = ({ password }: { password: string }) => ({ current: password, password: `new ${password}` });

test("a tracker's position leaves the viewer's map when the tracker is removed", async () => {
  const { bram, pairId, phone } = await couple({ browser: { standsStill: true } });
  const { key } = await bram.call('link_tracker');
  await server.advanceClock(5);
  await postFix(server, { key, ...LEUVEN, taken_at_ms: Date.now() + 5000 });
  phone.device.look(pairId);
  await phone.until((snapshot) => positionIn(snapshot, pairId));
  await (await signInAgain(server, bram)).call('remove_tracker');
  await phone.until((snapshot) => positionIn(snapshot, pairId) === null);
});

test.each(['a pause', 'a spell of Exact'])('after %s, both are told when the area will show', async (between) => {
  const { bram, pairId, phone } = await couple();
  const viewer = await open(bram);
  viewer.device.look(pairId);
  const area = () => publishedFor(phone, GHENT).then(() => positionIn(viewer.snapshot(), pairId));
  phone.device.showArea(pairId);
  await confirmed(phone);
  await expect.poll(area).toMatchObject({ precision: 'approximate' });

  if (between === 'a pause') {
    phone.device.pause(pairId);
    await confirmed(phone);
    await phone.device.resume(pairId);
  } else {
    await phone.device.showExact(pairId);
    phone.device.showArea(pairId);
    await confirmed(phone);
  }
  const dueAtMs = await phone.until((snapshot) => pairIn(snapshot, pairId)?.share?.my_area_due_at);
  await viewer.until(({ looks }) => looks[pairId]?.reading?.area_due_at === dueAtMs);
  expect(await area()).toBeNull();
  await devices.pass(dueAtMs - Date.now() + 30_000);
  await expect.poll(area).toMatchObject({ precision: 'approximate' });
});
