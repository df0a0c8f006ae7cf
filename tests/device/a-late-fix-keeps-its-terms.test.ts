import { expect, test } from 'vitest';
import { LEUVEN } from '../db/helpers/scenes.ts';
import { seenBy } from '../support/people.ts';
import { confirmed, expectSent, publishedFor, setUpDevices } from './scenes.ts';

const { couple } = await setUpDevices();

test('a fix that left under Rough is not stored exactly when a later Exact overtakes it', async () => {
  const { anna, bram, pair, pairId, phone } = await couple();
  phone.device.showArea(pairId);
  await confirmed(phone);
  phone.network.drop('publish_position', 'request');
  phone.sensor.give(LEUVEN);
  await expect.poll(() => phone.network.sent('publish_position')).toHaveLength(1);
  const [{ args }] = phone.network.sent('publish_position');

  await phone.device.showExact(pairId);
  await anna.call('publish_position', { ...args, age_ms: 0 });
  expect(await seenBy(bram, pairId)).toBeNull();
  await expectSent(phone, bram, pair);
});

test('a fix that left before a pause is not stored when it arrives after the resume', async () => {
  const { anna, bram, pair, pairId, phone } = await couple();
  phone.network.drop('publish_position', 'request');
  phone.sensor.give(LEUVEN);
  await expect.poll(() => phone.network.sent('publish_position')).toHaveLength(1);
  const [{ args }] = phone.network.sent('publish_position');

  phone.device.pause(pairId);
  await confirmed(phone);
  await phone.device.resume(pairId);
  await anna.call('publish_position', { ...args, age_ms: 0 });
  expect(await seenBy(bram, pairId)).toBeNull();
  await expectSent(phone, bram, pair);
});

test('an Exact that a no kept from leaving is not held, whatever the server says later', async () => {
  const { anna, pair, pairId, phone } = await couple();
  phone.device.showArea(pairId);
  await confirmed(phone);
  await anna.call('set_precision', { ...pair, precision_level: 'exact' });
  const exact = phone.device.showExact(pairId);
  phone.device.declineInvitation('another invitation');
  await expect(exact).rejects.toMatchObject({ key: 'stop_pending' });
  await confirmed(phone);
  expect(await publishedFor(phone, LEUVEN)).toEqual([]);
});
