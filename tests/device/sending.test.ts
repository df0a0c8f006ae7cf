import { expect, test } from 'vitest';
import { accept, connect, DAY_S, GHENT, invite, LEUVEN, propose, SIDES } from '../db/helpers/scenes.ts';
import { seenBy } from '../support/people.ts';
import { confirmed, expectSent, MINUTE_MS, pairIn, positionIn, publishedFor, setUpDevices, TERMS } from './scenes.ts';

const { devices, person, couple, open } = await setUpDevices();

test('start, stop, start, stop: the sensor goes off, and even a fix that was waiting stays here', async () => {
  const { bram, pair, pairId, phone } = await couple({ browser: { standsStill: true } });
  const sentLats = () => phone.network.sent('publish_position').map(({ args }) => args.lat);

  // Unwatched, a second fix waits 30 s. The round without a Stop shows that it would then leave.
  for (const isStopped of [true, false, true]) {
    await devices.pass(30_000);
    await phone.device.refresh();
    phone.network.clearSent();
    phone.sensor.give(GHENT);
    await expect.poll(sentLats).toEqual([GHENT.lat]);
    await phone.device.refresh();
    phone.sensor.give(LEUVEN);
    if (isStopped) phone.device.stop(pairId);
    expect(phone.sensor.isOn()).toBe(!isStopped);
    await confirmed(phone);

    await devices.pass(30_000);
    await phone.device.refresh();
    expect(sentLats()).toEqual(isStopped ? [GHENT.lat] : [GHENT.lat, LEUVEN.lat]);
    if (isStopped)
      await phone.device.accept(pairId, { id: (await propose(bram, pair)).proposal_id, ...TERMS }, 'exact');
  }
});

test('a share that runs out stops the sensor and the look, without word from the server', async () => {
  const { bram, pair, pairId, phone } = await couple({ terms: { duration_s: 50 } });
  await bram.call('publish_position', LEUVEN);
  phone.device.look(pairId);
  await phone.until((snapshot) => positionIn(snapshot, pairId));
  await expectSent(phone, bram, pair);

  phone.network.losePings();
  phone.network.drop('get_overview', 'request', { times: Infinity });
  phone.network.clearSent();
  await devices.pass(51_000);
  expect(pairIn(phone.snapshot(), pairId)?.share?.live).toBe(true);
  expect([phone.sensor.isOn(), phone.snapshot().looks]).toEqual([false, {}]);
  expect(await publishedFor(phone, LEUVEN)).toEqual([]);
});

test('a cached reading from before the yes is not sent, and one from after it carries its age', async () => {
  const { bram, pairId, phone } = await couple();
  expect(await publishedFor(phone, LEUVEN, { ageMs: 10 * MINUTE_MS })).toEqual([]);
  expect(phone.snapshot().sending.ownFix).toBeNull();
  await devices.pass(21_000);
  expect(phone.snapshot().sending.problem).toBe('unavailable');

  const [sent] = await publishedFor(phone, GHENT, { ageMs: 15_000 });
  expect(sent?.age_ms).toBeGreaterThanOrEqual(15_000);
  await expect.poll(() => seenBy(bram, pairId)).toMatchObject(GHENT);
  expect(phone.snapshot().sending.problem).toBeNull();
});

test.each([
  ['from another epoch', 31 * 365 * DAY_S * 1000],
  ['in the future', -60 * MINUTE_MS],
])('a reading with an absurd time, %s, counts as new', async (_, ageMs) => {
  const { bram, pairId, phone } = await couple();
  phone.sensor.give(GHENT, { ageMs });
  await expect.poll(() => seenBy(bram, pairId)).toMatchObject(GHENT);
});

test('the last of a burst of fixes arrives', async () => {
  const { bram, pair, pairId, phone } = await couple();
  await expectSent(phone, bram, pair);
  for (const lat of [51.0544, 51.0545, 51.05457]) phone.sensor.give({ ...GHENT, lat });
  await expect.poll(() => seenBy(bram, pairId)).toMatchObject({ lat: 51.05457 });
});

test('unwatched, a device makes at most 4 requests a minute; with nothing shared, 1', async () => {
  const { pairId, phone } = await couple({ browser: { standsStill: true } });
  const replies: Promise<unknown>[] = [];
  phone.network.intercept(
    () => true,
    (sent) => (replies[replies.length] = sent.forward()),
    { times: Infinity },
  );

  async function requestsInTwoMinutes() {
    phone.network.clearSent();
    for (let step = 0; step < 24; step++) {
      await devices.pass(5000);
      phone.sensor.give({ ...GHENT, lon: step });
      await Promise.all(replies);
    }
    return phone.network.sent().map(({ name }) => name);
  }

  const whileSharing = await requestsInTwoMinutes();
  expect(whileSharing.filter((name) => name === 'publish_position').length).toBeGreaterThanOrEqual(3);
  expect(whileSharing.length).toBeLessThanOrEqual(8);
  phone.device.stop(pairId);
  await confirmed(phone);
  await requestsInTwoMinutes();
  expect((await requestsInTwoMinutes()).length).toBeLessThanOrEqual(2);
});

test.each([10, -70])('a device clock that is %i min off changes nothing', async (skewMin) => {
  const browser = { skewMs: skewMin * MINUTE_MS };
  const { bram, pair, pairId, phone } = await couple({ terms: { duration_s: 300 }, browser });
  await expectSent(phone, bram, pair);
  await bram.call('publish_position', LEUVEN);
  phone.device.look(pairId);
  const { taken_at } = await phone.until((snapshot) => positionIn(snapshot, pairId));
  expect(Math.abs(phone.device.nowMs() - taken_at)).toBeLessThan(MINUTE_MS);
});

test('one yes moves no position, and the sensor waits for the second', async () => {
  const [anna, bram] = [await person('Anna'), await person('Bram')];
  const { pair, proposal } = await invite(anna, bram);
  const [asked, asker] = [await open(anna), await open(bram)];
  for (const tab of [asked, asker]) {
    tab.device.look(pair.pair_id);
    expect(await publishedFor(tab, GHENT)).toEqual([]);
    expect([tab.sensor.starts(), tab.network.sent(({ name }) => /_position|_look/.test(name))]).toEqual([0, []]);
  }
  await asked.device.accept(pair.pair_id, { id: proposal.proposal_id, ...TERMS }, 'exact');
  await expectSent(asker, anna, pair);
});

test('a parent shares one-way with two children, each on their own terms', async () => {
  const [mum, cas, dirk] = await Promise.all(['Mum', 'Cas', 'Dirk'].map(person));
  const [withCas, withDirk] = [
    await connect(mum, cas, { direction: 'mine' }),
    await connect(mum, dirk, { direction: 'mine' }),
  ];
  const [parent, child] = [await open(mum), await open(cas)];
  const pairId = withCas.pair_id;
  child.device.look(pairId);
  await parent.until((snapshot) => pairIn(snapshot, pairId)?.share?.partner_is_looking);
  parent.sensor.give(GHENT);
  await child.until((snapshot) => positionIn(snapshot, pairId));

  await child.device.propose(pairId, { duration_s: 8 * 3600, direction: 'theirs' }, null);
  const proposal = await parent.until((snapshot) => pairIn(snapshot, pairId)?.proposal);
  await parent.device.accept(pairId, proposal, 'exact');
  await child.until((snapshot) => pairIn(snapshot, pairId)?.share?.duration_s === 8 * 3600);

  parent.device.stop(pairId);
  await child.until((snapshot) => !positionIn(snapshot, pairId));
  await expectSent(parent, dirk, withDirk, LEUVEN);
  expect(child.sensor.starts()).toBe(0);
});

test('a couple with a phone and a laptop each share for months, from the phones alone', async () => {
  const terms = { ...TERMS, duration_s: 30 * DAY_S };
  const { anna, bram, pair, pairId, phone } = await couple({ terms });
  const phones = [phone, await open(bram)];
  const laptops = [await devices.signIn(anna), await devices.signIn(bram)];

  for (const [asker, answerer] of [phones, phones.toReversed()]) {
    await devices.pass(29.5 * DAY_S * 1000);
    await asker.device.refresh();
    expect(pairIn(asker.snapshot(), pairId)?.share?.warn_at).toBeLessThan(asker.device.nowMs());
    await asker.device.propose(pairId, terms, 'exact');
    const proposal = await answerer.until((snapshot) => pairIn(snapshot, pairId)?.proposal);
    await answerer.device.accept(pairId, proposal, 'exact');
  }
  await expectSent(phone, bram, pair);
  laptops[1].device.look(pairId);
  await laptops[1].until((snapshot) => positionIn(snapshot, pairId));

  laptops[0].device.pause(pairId);
  await laptops[1].until((snapshot) => !positionIn(snapshot, pairId));
  await expect.poll(() => phones.map(({ sensor }) => sensor.isOn())).toEqual([false, false]);
  expect(laptops.map(({ sensor }) => sensor.starts())).toEqual([0, 0]);
});

test.each(SIDES)('the %s lifts only their own pause, and a reload or a look lifts none', async (side) => {
  const { bram, pair, pairId, phone } = await couple({ side });
  phone.device.pause(pairId);
  await confirmed(phone);
  const log = await bram.call('list_events', pair);
  const { code } = await bram.call('create_invitation', TERMS);
  phone.reload();
  await phone.until(({ overview }) => overview);
  phone.device.look(pairId);
  await phone.device.call('preview_invitation', { code, or_used: true });
  expect(await bram.call('list_events', pair)).toEqual(log);

  await bram.call('pause_share', pair);
  await phone.device.resume(pairId);
  expect([phone.sensor.isOn(), await seenBy(bram, pairId)]).toEqual([false, 'not_shared']);
  await bram.call('resume_share', pair);
  await expectSent(phone, bram, pair);
  phone.device.stop(pairId);
  await confirmed(phone);
  expect(await seenBy(bram, pairId)).toBe('not_shared');
});

test('a laptop resumes only after a takeover, which itself lifts no pause', async () => {
  const { anna, bram, pair, pairId, phone } = await couple();
  await anna.call('pause_share', pair);
  const laptop = await devices.signIn(anna);
  await expect(laptop.device.resume(pairId)).rejects.toThrow('not_sender');
  expect(laptop.snapshot().isOfferingTakeover).toBe(true);
  await laptop.device.sendFromHere();
  expect([laptop.snapshot().isOfferingTakeover, await seenBy(bram, pairId)]).toEqual([false, 'not_shared']);

  await laptop.device.resume(pairId);
  await expectSent(laptop, bram, pair, LEUVEN);
  await phone.until(({ overview }) => overview?.me?.sender === 'other_device');
  expect(phone.sensor.isOn()).toBe(false);
});

test('a vacant role is never taken unasked', async () => {
  const { anna, bram, pair } = await couple({ side: 'invited' });
  const laptop = await devices.signIn(anna);
  await anna.client.auth.signOut({ scope: 'local' });
  await laptop.until(({ overview }) => overview?.me?.sender === null);
  expect([laptop.snapshot().sending.problem, laptop.sensor.starts()]).toEqual(['notSender', 0]);
  await laptop.device.sendFromHere();
  await expectSent(laptop, bram, pair);
});

test('a share that was agreed elsewhere with this sign-in gets nothing from this device', async () => {
  const { anna, pairId, phone } = await couple();
  await connect(anna, await person('Cas'));
  await phone.until(({ sending }) => sending.problem === 'notSender');
  expect(await publishedFor(phone, GHENT)).toMatchObject([{ pair_ids: [pairId] }]);
});

test('an area chosen with my yes outlasts a renewal, and I can change it both ways', async () => {
  const [anna, bram] = [await person('Anna'), await person('Bram')];
  const { pair, proposal } = await invite(anna, bram);
  const phone = await open(anna);
  const seen = () => publishedFor(phone, GHENT).then(() => seenBy(bram, pair.pair_id));
  await phone.device.accept(pair.pair_id, { id: proposal.proposal_id, ...TERMS }, 'approximate');
  await expect.poll(seen).toMatchObject({ precision: 'approximate' });

  await phone.device.propose(pair.pair_id, TERMS, 'approximate');
  await accept(bram, { proposal_id: pairIn(phone.snapshot(), pair.pair_id)?.proposal?.id });
  expect((await bram.call('get_overview')).pairs[0].share.partner_precision).toBe('approximate');
  await phone.device.showExact(pair.pair_id);
  await expectSent(phone, bram, pair);
  phone.device.showArea(pair.pair_id);
  await confirmed(phone);
  expect((await seen())?.precision).not.toBe('exact');
});

test('a yes to an invitation holds for the pair that it makes, also when the screen showed one that has ended', async () => {
  const { bram, pair, pairId, phone } = await couple();
  await bram.call('unpair', pair);
  const { code } = await bram.call('create_invitation', TERMS);
  const pair_id = await phone.device.acceptInvitation(code, { ...TERMS, pair_id: pairId }, 'exact');
  const { proposal } = (await bram.call('get_overview')).pairs.find(({ id }) => id === pair_id);
  await bram.call('accept_share', { proposal_id: proposal.id, precision_level: 'exact' });
  await expectSent(phone, bram, { pair_id });
});
