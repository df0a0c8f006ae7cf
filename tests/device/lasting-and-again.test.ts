import { expect, test } from 'vitest';
import { accept, connectLasting, DAY_S, LASTING, propose } from '../db/helpers/scenes.ts';
import { confirmed, expectSent, pairIn, setUpDevices, TERMS } from './scenes.ts';

const { devices, couple, family, open, person } = await setUpDevices();

const proposalOf = async ({ call }) => (await call('get_overview')).pairs[0].proposal;

test.each([true, false])('each way to say yes carries lasting: %s', async (lasting) => {
  const [anna, bram] = [await person('Anna'), await person('Bram')];
  const phone = await devices.open(anna);
  const { code } = await bram.call('create_invitation', LASTING);
  const pairId = await phone.device.acceptInvitation(code, { ...LASTING, lasting }, 'exact');
  const pair = { pair_id: pairId };
  const isLasting = async () => (await bram.call('get_overview')).pairs[0].share.lasting;
  const bramAccepts = async () => accept(bram, { proposal_id: (await proposalOf(bram)).id, lasting: true });
  await bramAccepts();
  expect(await isLasting()).toBe(lasting);

  const { proposal_id } = await propose(bram, pair, LASTING);
  await phone.device.accept(pairId, { id: proposal_id, ...LASTING, lasting: !lasting }, 'exact');
  expect(await isLasting()).toBe(!lasting);

  await phone.device.propose(pairId, { ...TERMS, ...LASTING, lasting }, 'exact');
  await bramAccepts();
  expect(await isLasting()).toBe(lasting);
  await expectSent(phone, bram, pair);
});

/** Anna shares lastingly with two people, and is due to confirm. */
async function dueToKeep() {
  const anna = await person('Anna');
  const pairIds: string[] = [];
  for (const name of ['Bram', 'Cleo']) pairIds.push((await connectLasting(anna, await person(name))).pair_id);
  const phone = await open(anna);
  await devices.pass(61 * DAY_S * 1000);
  await phone.device.refresh();
  const daysLeft = () =>
    pairIds.map((id) =>
      Math.round((pairIn(phone.snapshot(), id)!.share!.keep_by! - phone.device.nowMs()) / 1000 / DAY_S),
    );
  return { anna, pairIds, phone, daysLeft };
}

test('one tap keeps every lasting share, and lifts no pause', async () => {
  const { pairIds, phone, daysLeft } = await dueToKeep();
  for (const pairId of pairIds) phone.device.pause(pairId);
  await expect(phone.device.keepSharing(pairIds)).rejects.toThrow('stop_pending');
  await confirmed(phone);
  expect(daysLeft()).toEqual([29, 29]);
  await phone.device.keepSharing(pairIds);
  expect([daysLeft(), phone.sensor.isOn()]).toEqual([[90, 90], false]);
});

test('keeping from another device confirms nothing, switches nothing on, and offers to take over', async () => {
  const { anna, pairIds, phone, daysLeft } = await dueToKeep();
  const laptop = await devices.signIn(anna);
  await expect(laptop.device.keepSharing(pairIds)).rejects.toThrow('not_sender');
  await phone.device.refresh();
  expect([daysLeft(), laptop.sensor.isOn(), laptop.snapshot().isOfferingTakeover]).toEqual([[29, 29], false, true]);
});

test('Same again asks everyone for the terms that they had, no more precisely, and waits for their yes', async () => {
  const { others, pairIds, phone } = await family(2);
  const [exact, rough] = others;
  await phone.device.propose(exact.pairId, { ...LASTING, direction: 'mine' }, 'exact');
  await accept(exact, { proposal_id: (await proposalOf(exact)).id, lasting: true }, null);
  phone.device.showArea(rough.pairId);
  await confirmed(phone);
  phone.device.stopAll();
  await confirmed(phone);

  await phone.device.sameAgain(pairIds);
  expect(pairIds.map((id) => pairIn(phone.snapshot(), id)?.proposal)).toMatchObject([
    { ...LASTING, direction: 'mine', maker_precision: 'exact' },
    { ...TERMS, lasting: false, maker_precision: 'approximate' },
  ]);
  expect(phone.sensor.isOn()).toBe(false);
  await accept(exact, { proposal_id: (await proposalOf(exact)).id, lasting: true }, null);
  await expectSent(phone, exact, exact.pair);
});

test.each(['at once', 'request', 'reply'] as const)('Stop all wins over Same again (%s)', async (when) => {
  const { others, pairIds, phone } = await family(2);
  phone.device.stopAll();
  await confirmed(phone);
  const slow = when === 'at once' ? null : phone.network.hold('propose_share', when);
  const again = phone.device.sameAgain(pairIds).catch(() => {});
  await slow?.reached;
  phone.device.stopAll();
  await confirmed(phone);
  await slow?.release();
  await again;
  await phone.until(({ isSayingYes }) => !isSayingYes);
  for (const other of others) expect(await proposalOf(other)).toBeNull();
});

test('Same again asks nothing of someone whom I only watched', async () => {
  const { bram, pair, pairId, phone } = await couple({ side: 'invited', terms: { direction: 'mine' } });
  await bram.call('stop_share', pair);
  await phone.until((snapshot) => pairIn(snapshot, pairId)?.last_share);
  await phone.device.sameAgain([pairId]);
  expect(phone.network.sent('propose_share')).toEqual([]);
});
