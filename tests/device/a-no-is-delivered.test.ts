import { expect, test } from 'vitest';
import { connect, GHENT, LEUVEN } from '../db/helpers/scenes.ts';
import type { Tab } from '../support/device.ts';
import { seenBy } from '../support/people.ts';
import { confirmed, expectSent, MINUTE_MS, pairIn, publishedFor, setUpDevices } from './scenes.ts';

const { devices, person, couple } = await setUpDevices();

const isCall = ({ url }: { url: string }) => url.includes('/rpc/');
/** The app still starts, but no call gets through until the result is called. */
const cutOff = (tab: Tab) => tab.network.drop(isCall, 'request', { times: Infinity });
const storedNos = (tab: Tab) => [...tab.storage.saved].filter(([key]) => key.startsWith('samen.no.'));

test.each([
  { side: 'inviter', tap: 'stop', call: 'stop_share' },
  { side: 'invited', tap: 'pause', call: 'pause_share' },
  { side: 'inviter', tap: 'stopAll', call: 'stop_all' },
  { side: 'invited', tap: 'stopEverything', call: 'stop_everything' },
] as const)('an undelivered $call halts every tab, survives a reload and goes first', async ({ side, tap, call }) => {
  const { anna, bram, pair, pairId, phone: first } = await couple({ side });
  await expectSent(first, bram, pair);
  const second = devices.openBeside(first);
  await second.until(({ overview }) => overview);

  const reconnect = cutOff(first);
  second.device[tap](pairId);
  await first.until(({ nos }) => nos.length === 1);
  expect(first.sensor.isOn()).toBe(false);
  expect(storedNos(first)).toEqual([[expect.any(String), expect.stringContaining(anna.id)]]);
  first.close();

  const starts = second.sensor.starts();
  second.close();
  second.network.clearSent();
  second.reload();
  expect(second.snapshot().nos).toMatchObject([{ name: call }]);
  await second.until(({ failure }) => failure);
  expect(second.network.sent(isCall)[0]).toMatchObject({ name: call, keepalive: true });
  expect(await seenBy(bram, pairId)).toMatchObject(GHENT);

  reconnect();
  await devices.pass(3000);
  await confirmed(second);
  expect(await seenBy(bram, pairId)).toBe('not_shared');
  expect([storedNos(second), second.sensor.starts()]).toEqual([[], starts]);
});

test('an overview that still shows the share does not undo an undelivered Stop', async () => {
  const { bram, pair, pairId, phone } = await couple();
  await expectSent(phone, bram, pair);
  phone.network.drop('stop_share', 'request', { times: Infinity });
  phone.device.stop(pairId);
  phone.reload();
  await phone.until((snapshot) => pairIn(snapshot, pairId)?.share?.live);
  expect(await publishedFor(phone, LEUVEN)).toEqual([]);
  expect(phone.sensor.isOn()).toBe(false);
});

test('with full storage a Stop holds and is delivered, and the app knows not to reload meanwhile', async () => {
  const { bram, pairId, phone } = await couple();
  phone.storage.setFull(true);
  phone.network.setOnline(false);
  phone.device.stop(pairId);
  expect([phone.sensor.isOn(), phone.device.canReload()]).toEqual([false, false]);
  phone.network.setOnline(true);
  await confirmed(phone);
  expect([await seenBy(bram, pairId), phone.device.canReload()]).toEqual(['not_shared', true]);
});

test('a resume is never queued, and waits for a Stop with someone else', async () => {
  const { anna, bram, pair, pairId, phone } = await couple();
  const withCas = await connect(anna, await person('Cas'));
  await anna.call('pause_share', pair);
  await phone.device.refresh();

  phone.network.setOnline(false);
  await expect(phone.device.resume(pairId)).rejects.toMatchObject({ key: 'unreachable' });
  phone.device.stop(withCas.pair_id);
  await expect(phone.device.resume(pairId)).rejects.toThrow('stop_pending');
  phone.network.setOnline(true);
  await confirmed(phone);
  expect([phone.network.sent('resume_share'), await seenBy(bram, pairId)]).toEqual([[], 'not_shared']);

  await phone.device.resume(pairId);
  await expectSent(phone, bram, pair);
});

test('a token that could not be refreshed does not hold up the Stop', async () => {
  const { bram, pairId, phone } = await couple({ terms: { duration_s: 8 * 3600 } });
  const reconnect = phone.network.drop(() => true, 'request', { times: Infinity });
  await devices.pass(120 * MINUTE_MS);
  phone.device.stop(pairId);
  await expect.poll(() => phone.network.sent('token')).not.toEqual([]);
  await devices.pass(30_000);
  expect(await seenBy(bram, pairId)).toBeNull();

  reconnect();
  await expect.poll(() => devices.pass(3000).then(() => seenBy(bram, pairId))).toBe('not_shared');
});

test('a Stop whose sign-in has ended is delivered after the next sign-in', async () => {
  const { anna, bram, pairId, phone } = await couple();
  phone.network.setOnline(false);
  phone.device.stop(pairId);
  await anna.client.auth.signOut();
  phone.network.setOnline(true);
  await phone.until(({ signIn }) => signIn === null);
  expect(phone.snapshot().nos).toHaveLength(1);
  expect(await seenBy(bram, pairId)).not.toBe('not_shared');

  await phone.device.account.signIn(anna);
  await confirmed(phone);
  expect(await seenBy(bram, pairId)).toBe('not_shared');
});

test('the sender signs out only once its pause is confirmed', async () => {
  const { bram, phone } = await couple();
  expect(phone.sensor.isOn()).toBe(true);
  const reconnect = cutOff(phone);
  await expect(phone.device.signOut()).rejects.toMatchObject({ key: 'unreachable' });
  expect([phone.sensor.isOn(), phone.snapshot().signIn]).toEqual([false, expect.anything()]);

  reconnect();
  await phone.device.signOut();
  expect(phone.snapshot().signIn).toBeNull();
  expect((await bram.call('get_overview')).pairs[0].share).toMatchObject({ live: false, paused_by_partner: true });
});

test('signing out on a device that does not send pauses nothing', async () => {
  const { anna } = await couple();
  const laptop = await devices.signIn(anna);
  await laptop.device.signOut();
  expect(laptop.snapshot().signIn).toBeNull();
  expect((await anna.call('get_overview')).pairs[0].share.live).toBe(true);
});
