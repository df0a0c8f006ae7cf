// Anna has the app's own device, and Bram the program. They meet on the real server.
import { expect, test } from 'vitest';
import { GHENT, LEUVEN } from '../db/helpers/scenes.ts';
import { MINUTE_MS, pairIn, positionIn, setUpDevices, TERMS } from '../device/scenes.ts';
import { startProgram } from './program.ts';
import { areaOf, type Offset } from './protocol.ts';

const { devices, person } = await setUpDevices();
const OFFSET: Offset = [310, -270];
const HIS_FIX = { lat: LEUVEN.lat, lon: LEUVEN.lon, accuracy: 7 };
const HER_PLACE = { lat: GHENT.lat, lon: GHENT.lon };

async function meet() {
  const [anna, bram] = [await person('Anna'), await person('Bram')];
  const phone = await devices.signIn(anna, { seals: true });
  const { code } = await phone.device.change('create_invitation', TERMS);
  const { pair_id: pairId, proposal_id } = await bram.call('redeem_invitation', { code, precision_level: 'exact' });
  const program = await startProgram(bram.client, pairId, OFFSET, phone.clock.wallMs);
  await phone.device.refresh();
  await phone.device.accept(pairId, { id: proposal_id, ...TERMS }, 'exact');
  const safetyCode = await phone.until(({ encryption }) => encryption.pairs[pairId]?.safetyCode);
  return { bram, phone, program, pairId, safetyCode };
}

test('they have the same safety code', async () => {
  const { program, safetyCode } = await meet();
  expect(await program.safetyCode()).toBe(safetyCode.join(' '));
});

test('the program reads an exact position from the app, and then an area', async () => {
  const { phone, program, pairId } = await meet();
  const next = () => {
    phone.sensor.give({ ...HER_PLACE, accuracy_m: 12 });
    return program.read();
  };
  await expect.poll(next).toMatchObject({ kind: 'exact', ...HER_PLACE, accuracy: 12, clocksDiffer: false });

  phone.device.showArea(pairId);
  await expect.poll(next).toMatchObject({ kind: 'approximate', accuracy: 3000 });
  const [, stored = ''] = [...phone.storage.saved].find(([name]) => name.endsWith('.offset')) ?? [];
  const { north_m, east_m } = JSON.parse(stored);
  const { lat, lon } = areaOf({ ...HER_PLACE, accuracy: 12 }, [north_m, east_m], null);
  expect(await program.read()).toMatchObject({
    lat: expect.closeTo(lat, 8),
    lon: expect.closeTo(lon, 8),
    timeMs: expect.toSatisfy((timeMs) => timeMs % MINUTE_MS === 0),
  });
});

test('the app shows an exact position from the program, and then an area', async () => {
  const { bram, phone, program, pairId } = await meet();
  const next = async () => {
    await program.send(HIS_FIX);
    return positionIn(phone.snapshot(), pairId);
  };
  phone.device.look(pairId);
  await expect.poll(next).toMatchObject({ precision: 'exact', lat: HIS_FIX.lat, lon: HIS_FIX.lon, accuracy_m: 7 });

  await bram.call('set_precision', { pair_id: pairId, precision_level: 'approximate' });
  const { lat, lon } = areaOf(HIS_FIX, OFFSET, null);
  await expect.poll(next).toMatchObject({ precision: 'approximate', lat, lon, accuracy_m: 3000 });
  expect(phone.snapshot().looks[pairId]?.reading).toMatchObject({ form: 'sealed', isClockInDoubt: false });
});

test("each reads the other's meeting point and note, and keeps the part that it does not change", async () => {
  const { phone, program, pairId } = await meet();
  async function expectBoth(point: typeof HER_PLACE, note: string) {
    expect(await program.readMeeting()).toMatchObject({ point, note: { note } });
    await phone.device.refresh();
    await expect.poll(() => pairIn(phone.snapshot(), pairId)?.share?.meeting_point).toMatchObject({ ...point, note });
  }
  const moved = { lat: HIS_FIX.lat, lon: HIS_FIX.lon };

  await phone.device.saveMeeting(pairId, { point: HER_PLACE, note: 'Bij het café' });
  await expectBoth(HER_PLACE, 'Bij het café');
  await program.setMeeting({ point: moved });
  await expectBoth(moved, 'Bij het café');
  await program.setMeeting({ note: '𠮷'.repeat(80) });
  await expectBoth(moved, '𠮷'.repeat(80));
  await phone.device.saveMeeting(pairId, { point: HER_PLACE });
  await expectBoth(HER_PLACE, '𠮷'.repeat(80));
});
