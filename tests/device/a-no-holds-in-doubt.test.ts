import { expect, test } from 'vitest';
import { accept, connect } from '../db/helpers/scenes.ts';
import { confirmed, MINUTE_MS, pairIn, setUpDevices, TERMS } from './scenes.ts';

const { person, couple, open } = await setUpDevices();

async function idlePair() {
  const [anna, bram] = [await person('Anna'), await person('Bram')];
  const { pair_id } = await connect(anna, bram);
  await anna.call('stop_share', { pair_id });
  const shareOfBram = async () => (await bram.call('get_overview')).pairs[0].share;
  return { bram, pair_id, shareOfBram, phone: await open(anna) };
}

test('No takes back a yes also on a phone whose clock has just been set back', async () => {
  const { bram, pair_id, shareOfBram, phone } = await idlePair();
  const { proposal_id } = await bram.call('propose_share', { pair_id, ...TERMS, precision_level: 'exact' });
  await phone.device.accept(pair_id, { id: proposal_id, ...TERMS }, 'exact');
  phone.clock.step(-60 * MINUTE_MS);
  phone.device.decline(pair_id, proposal_id);
  await confirmed(phone);
  expect(await shareOfBram()).toBeNull();
});

test('Rough holds when its yes is refused, and the overview does not show the exact share yet', async () => {
  const { bram, pair_id, shareOfBram, phone } = await idlePair();
  await phone.device.propose(pair_id, TERMS, 'exact');
  const proposal_id = pairIn(phone.snapshot(), pair_id)?.proposal?.id;
  phone.network.setOnline(false);
  await accept(bram, { proposal_id });

  // An undelivered no makes the device refuse every yes.
  phone.device.removeTracker();
  await expect(phone.device.propose(pair_id, TERMS, 'approximate')).rejects.toMatchObject({ key: 'stop_pending' });
  phone.network.setOnline(true);
  await confirmed(phone);
  expect(await shareOfBram()).toMatchObject({ partner_precision: 'approximate' });
});

test('a Stop from before a reload is delivered when the first request after it is lost', async () => {
  const { bram, pairId, phone } = await couple({ browser: { standsStill: true } });
  phone.network.setOnline(false);
  phone.device.stop(pairId);
  phone.close();
  phone.network.setOnline(true);
  phone.network.drop('config.json');
  phone.reload();
  await phone.until(({ failure }) => failure);
  const tries = phone.network.sent('config.json').length;
  phone.clock.fastForward(1000);
  expect(phone.network.sent('config.json')).toHaveLength(tries + 1);
  await confirmed(phone);
  expect((await bram.call('get_overview')).pairs).toMatchObject([{ id: pairId, share: null }]);
});
