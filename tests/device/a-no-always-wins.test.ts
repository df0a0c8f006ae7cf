import { expect, test } from 'vitest';
import { accept, connect, GHENT, invite, LEUVEN, propose } from '../db/helpers/scenes.ts';
import { seenBy, signInAgain } from '../support/people.ts';
import { confirmed, expectSent, MINUTE_MS, pairIn, publishedFor, setUpDevices, TERMS } from './scenes.ts';

const { server, devices, person, couple, open } = await setUpDevices();

async function invited() {
  const [anna, bram] = [await person('Anna'), await person('Bram')];
  const { code } = await bram.call('create_invitation', TERMS);
  const pairsOfBram = async () => (await bram.call('get_overview')).pairs;
  return { bram, code, pairsOfBram, phone: await devices.open(anna) };
}

test('No to an invitation leaves nothing behind', async () => {
  const { code, pairsOfBram, phone } = await invited();
  phone.device.declineInvitation(code);
  await confirmed(phone);
  expect(await pairsOfBram()).toEqual([]);
});

test.each([
  ['before', false],
  ['after', true],
])('No takes back a yes to an invitation whose reply was lost, %s the inviter agrees', async (_, hasStarted) => {
  const { bram, code, pairsOfBram, phone } = await invited();
  phone.network.drop('redeem_invitation', 'reply');
  await expect(phone.device.acceptInvitation(code, TERMS, 'exact')).rejects.toMatchObject({ key: 'unreachable' });
  const [{ proposal }] = await pairsOfBram();
  if (hasStarted) await accept(bram, { proposal_id: proposal.id });

  phone.device.declineInvitation(code);
  await confirmed(phone);
  expect(await pairsOfBram()).toMatchObject([{ share: null, proposal: null }]);
  expect(phone.sensor.starts()).toBe(0);
});

test('No in one tab takes back the yes in another', async () => {
  const { bram, code, pairsOfBram, phone } = await invited();
  const otherTab = devices.openBeside(phone);
  await otherTab.until(({ overview }) => overview);
  const pair_id = await phone.device.acceptInvitation(code, TERMS, 'exact');
  await accept(bram, { proposal_id: (await pairsOfBram())[0].proposal.id });
  await expectSent(phone, bram, { pair_id });

  otherTab.device.declineInvitation(code);
  await phone.until((snapshot) => !pairIn(snapshot, pair_id)?.share);
  expect(await seenBy(bram, pair_id)).toBe('not_shared');
  expect(phone.sensor.isOn()).toBe(false);
});

test('No to a request starts nothing, and takes back a yes whose reply was lost', async () => {
  const [anna, bram] = [await person('Anna'), await person('Bram')];
  const { pair, proposal } = await invite(anna, bram);
  const phone = await open(anna);
  phone.device.decline(pair.pair_id, proposal.proposal_id);
  await confirmed(phone);
  expect((await bram.call('list_events', pair))[0].kind).toBe('declined');
  expect(phone.sensor.starts()).toBe(0);

  const { proposal_id } = await propose(bram, pair);
  phone.network.drop('accept_share', 'reply');
  await expect(phone.device.accept(pair.pair_id, { id: proposal_id, ...TERMS }, 'exact')).rejects.toMatchObject({
    key: 'unreachable',
  });
  await expectSent(phone, bram, pair);
  phone.device.decline(pair.pair_id, proposal_id);
  expect(phone.sensor.isOn()).toBe(false);
  await confirmed(phone);
  expect(await seenBy(bram, pair.pair_id)).toBe('not_shared');
});

test.each(['offline', 'hanging'])('no exact fix follows a choice of Rough that is %s', async (trouble) => {
  const { bram, pair, pairId, phone } = await couple();
  await expectSent(phone, bram, pair);
  const request = phone.network.hold('set_precision');
  phone.network.setOnline(trouble !== 'offline');
  phone.device.showArea(pairId);
  expect(phone.sensor.isOn()).toBe(false);

  phone.network.setOnline(true);
  await devices.pass(3000);
  await request.reached;
  expect(await publishedFor(phone, LEUVEN)).toEqual([]);
  await request.release();
  await confirmed(phone);
  await expect.poll(() => publishedFor(phone, LEUVEN)).not.toEqual([]);
  await expect.poll(() => seenBy(bram, pairId)).toMatchObject({ precision: 'approximate' });
});

test.each([
  { clock: 'right', stepMs: 0, outcome: 'spares', share: expect.objectContaining({ live: true }) },
  { clock: 'set back', stepMs: -60 * MINUTE_MS, outcome: 'ends', share: null },
])('a late Stop from a laptop whose clock was $clock $outcome a newer share', async ({ stepMs, share }) => {
  const { anna, bram, pair, pairId, phone } = await couple();
  const laptop = await devices.signIn(anna);
  laptop.network.setOnline(false);
  laptop.clock.step(stepMs);
  laptop.device.stop(pairId);

  await devices.pass(180 * MINUTE_MS);
  const { proposal_id } = await propose(bram, pair);
  await phone.until((snapshot) => pairIn(snapshot, pairId)?.proposal);
  await phone.device.accept(pairId, { id: proposal_id, ...TERMS }, 'exact');
  laptop.network.setOnline(true);
  await confirmed(laptop);
  expect((await bram.call('get_overview')).pairs[0].share).toEqual(share);
});

test('a yes that a Stop has overtaken is refused', async () => {
  const { bram, pairId, phone } = await couple();
  const request = phone.network.hold('propose_share');
  const outcome = phone.device.propose(pairId, TERMS, 'exact').catch((error) => error.message);
  await request.reached;
  phone.device.stop(pairId);
  await confirmed(phone);
  await request.release();
  expect(await outcome).toBe('overtaken');
  expect((await bram.call('get_overview')).pairs).toMatchObject([{ share: null, proposal: null }]);
});

test('Stop all leaves nothing that could locate me', async () => {
  const [anna, bram, cas, dirk] = await Promise.all(['Anna', 'Bram', 'Cas', 'Dirk'].map(person));
  await connect(anna, bram);
  await connect(cas, anna);
  const { proposal } = await invite(dirk, anna);
  const phone = await open(anna);
  expect(phone.sensor.isOn()).toBe(true);

  phone.device.stopAll();
  expect(phone.sensor.isOn()).toBe(false);
  await confirmed(phone);
  const nothing = { share: null, proposal: null };
  expect((await anna.call('get_overview')).pairs).toMatchObject([nothing, nothing, nothing]);
  await expect(accept(dirk, proposal)).rejects.toThrow('not_found');
});

test('a resume does not start sending to somebody whom another sign-in let in', async () => {
  const { anna, bram, pair, pairId, phone } = await couple();
  await anna.call('pause_share', pair);
  const [intruder, cas] = [await signInAgain(server, anna), await person('Cas')];
  await intruder.call('become_sender');
  const withCas = await connect(intruder, cas);
  await intruder.client.auth.signOut({ scope: 'local' });
  await phone.until(({ overview }) => overview?.pairs.length === 2 && overview.me?.sender === null);

  await expect(phone.device.resume(pairId)).rejects.toThrow('not_sender');
  expect(phone.snapshot().isOfferingTakeover).toBe(true);
  expect(await publishedFor(phone, GHENT)).toEqual([]);
  expect([await seenBy(bram, pairId), await seenBy(cas, withCas.pair_id)]).toEqual(['not_shared', null]);

  await phone.device.sendFromHere();
  await expectSent(phone, cas, withCas);
});

test('whoever I remove leaves my list, keeps the name they had, and stays in my log', async () => {
  const [anna, bram] = [await person('Anna'), await person('Bram')];
  const { pair } = await invite(anna, bram);
  const phone = await open(anna);
  phone.device.forget(pair.pair_id, false);
  await confirmed(phone);
  await bram.call('set_profile', { display_name: 'I know where you live' });

  await phone.device.refresh();
  expect(phone.snapshot().overview?.pairs).toEqual([]);
  expect(await phone.device.call('list_ended_pairs', {})).toMatchObject([{ partner: { display_name: 'Bram' } }]);
  const [last] = await phone.device.call('list_events', { ...pair, max_count: 1 });
  expect(last).toMatchObject({ kind: 'unpaired', actor_id: anna.id });
});

test('a block made offline stops sending at once, and then keeps invitations from working', async () => {
  const { anna, bram, phone, pairId } = await couple();
  phone.network.setOnline(false);
  phone.device.forget(pairId, true);
  expect(phone.sensor.isOn()).toBe(false);
  phone.network.setOnline(true);
  await confirmed(phone);

  await expect(invite(anna, bram)).rejects.toThrow('not_found');
  await phone.device.change('unblock', { person_id: bram.id });
  await invite(anna, bram);
  await phone.until(({ overview }) => overview?.pairs[0]?.proposal);
});
