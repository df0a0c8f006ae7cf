import { expect, test } from 'vitest';
import { GHENT } from '../db/helpers/scenes.ts';
import { confirmed, expectSent, publishedFor, setUpDevices } from './scenes.ts';

const { devices, couple } = await setUpDevices();

test('Exact chosen during a timed pause sends nothing before its end, and exactly after it', async () => {
  const { bram, pair, pairId, phone } = await couple();
  phone.device.showArea(pairId);
  await confirmed(phone);
  phone.device.pause(pairId, 600);
  await confirmed(phone);
  await phone.device.showExact(pairId);
  expect(await publishedFor(phone, GHENT)).toEqual([]);

  await devices.pass(601_000);
  await expectSent(phone, bram, pair);
});
