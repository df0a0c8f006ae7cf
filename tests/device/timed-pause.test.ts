import { expect, test } from 'vitest';
import { GHENT, LEUVEN } from '../db/helpers/scenes.ts';
import type { Sent } from '../support/device-network.ts';
import type { Tab } from '../support/device.ts';
import { seenBy, signInAgain } from '../support/people.ts';
import { confirmed, expectSent, MINUTE_MS, pairIn, publishedFor, setUpDevices } from './scenes.ts';

const { server, devices, couple } = await setUpDevices();

const PAUSE_S = 600;

/** Anna has paused Bram for ten minutes. */
async function paused() {
  const scene = await couple();
  scene.phone.device.pause(scene.pairId, PAUSE_S);
  await confirmed(scene.phone);
  return scene;
}

async function passThePause(tab: Tab) {
  await devices.pass((PAUSE_S + 5) * 1000);
  await tab.device.refresh();
}

/** From now on the server tells this tab that nothing is paused, and that it is later than it is. */
async function denyThePause(tab: Tab, aheadMs = 0) {
  async function deny(sent: Sent) {
    const overview = await (await sent.forward()).json();
    overview.server_time = new Date(Date.parse(overview.server_time) + aheadMs).toISOString();
    for (const { share } of overview.pairs)
      Object.assign(share, { live: true, paused_by_me: false, paused_until: null });
    return Response.json(overview);
  }
  tab.network.intercept('get_overview', deny, { times: Infinity });
  await tab.device.refresh();
}

test('it lifts itself with no tap, and sending goes on with nothing from the pause', async () => {
  const { bram, pair, pairId, phone } = await paused();
  await devices.pass(9 * MINUTE_MS);
  expect([phone.sensor.isOn(), await seenBy(bram, pairId)]).toEqual([false, 'not_shared']);

  phone.network.losePings();
  await devices.pass(MINUTE_MS + 5000);
  await phone.until(() => phone.sensor.isOn());
  expect(await publishedFor(phone, LEUVEN, { ageMs: MINUTE_MS })).toEqual([]);
  await expectSent(phone, bram, pair);
  expect(phone.snapshot().sending.problem).toBeNull();
});

test.each([0, 20 * MINUTE_MS])(
  'nothing leaves before its end if the server denies it, %i ms ahead',
  async (aheadMs) => {
    const { phone } = await paused();
    await denyThePause(phone, aheadMs);
    await devices.pass(9 * MINUTE_MS);
    expect(await publishedFor(phone, GHENT)).toEqual([]);
    expect(phone.sensor.isOn()).toBe(false);
  },
);

test('a clock that is set forward does not end it', async () => {
  const { phone } = await paused();
  phone.clock.step(11 * MINUTE_MS);
  await phone.device.refresh();
  expect(phone.sensor.isOn()).toBe(false);
});

test('with a clock that is set back, the phone says that it sends nothing, and goes on when that clock is there', async () => {
  const { bram, pair, phone } = await paused();
  phone.clock.step(-MINUTE_MS);
  await passThePause(phone);
  expect([phone.sensor.isOn(), phone.snapshot().sending.problem]).toEqual([false, 'notSender']);
  await devices.pass(MINUTE_MS);
  await expectSent(phone, bram, pair);
});

test('a shorter one on top of it does not bring its end forward', async () => {
  const { pairId, phone } = await paused();
  phone.device.pause(pairId, 60);
  await confirmed(phone);
  await devices.pass(2 * MINUTE_MS);
  await denyThePause(phone);
  expect(phone.sensor.isOn()).toBe(false);
});

test('Resume ends it early', async () => {
  const { bram, pair, pairId, phone } = await paused();
  await phone.device.resume(pairId);
  await expectSent(phone, bram, pair);
});

test('Exact, chosen during it, holds from its end and not before', async () => {
  const { bram, pair, pairId, phone } = await paused();
  phone.device.showArea(pairId);
  await confirmed(phone);
  await phone.device.showExact(pairId);
  expect(phone.sensor.isOn()).toBe(false);
  await passThePause(phone);
  await expectSent(phone, bram, pair);
});

test.each(['pause', 'stop', 'stopAll'] as const)('a later %s cancels it at the tap, also offline', async (no) => {
  const { bram, pairId, phone } = await paused();
  phone.network.setOnline(false);
  phone.device[no](pairId);
  await passThePause(phone);
  phone.reload();
  phone.network.setOnline(true);
  await phone.until(({ overview, nos }) => overview && nos.length === 0);
  expect([phone.network.sent('publish_position'), await seenBy(bram, pairId)]).toEqual([[], 'not_shared']);
  expect(phone.sensor.isOn()).toBe(false);
});

test.each(['pause_share', 'become_sender'])('%s from another sign-in cancels it', async (name) => {
  const { anna, bram, pair, pairId, phone } = await paused();
  await (await signInAgain(server, anna)).call(name, name === 'pause_share' ? pair : {});
  await passThePause(phone);
  expect(await seenBy(bram, pairId)).toBe('not_shared');
  await denyThePause(phone);
  expect(phone.sensor.isOn()).toBe(false);
});

test('a device that takes over during it sends nothing at its end', async () => {
  const { anna, pairId } = await paused();
  const laptop = await devices.signIn(anna);
  await laptop.device.sendFromHere();
  await passThePause(laptop);
  expect(pairIn(laptop.snapshot(), pairId)?.share).toMatchObject({ paused_by_me: true, paused_until: null });
  await denyThePause(laptop);
  expect(laptop.sensor.isOn()).toBe(false);
});

test('tapped offline, it holds across a reload and ends ten minutes after the tap', async () => {
  const { bram, pair, pairId, phone } = await couple();
  phone.network.setOnline(false);
  phone.device.pause(pairId, PAUSE_S);
  expect(phone.sensor.isOn()).toBe(false);
  await devices.pass(8 * MINUTE_MS);
  phone.reload();
  phone.network.setOnline(true);
  await phone.until(({ overview, nos }) => overview && nos.length === 0);
  expect([phone.sensor.isOn(), await seenBy(bram, pairId)]).toEqual([false, 'not_shared']);

  await devices.pass(2 * MINUTE_MS + 30_000);
  await expectSent(phone, bram, pair);
});

test.each([Number.NaN, Infinity, -1, 0.5, 86_401])('a length of %d makes a plain pause', async (forS) => {
  const { pairId, phone } = await couple();
  phone.device.pause(pairId, forS);
  await confirmed(phone);
  expect(pairIn(phone.snapshot(), pairId)?.share).toMatchObject({ paused_by_me: true, paused_until: null });
});
