import { expect, test } from 'vitest';
import { createCipher } from '../../web/src/device/sealing/cipher.ts';
import { connect, GHENT, LEUVEN } from '../db/helpers/scenes.ts';
import type { Sent } from '../support/device-network.ts';
import type { Tab } from '../support/device.ts';
import { signInAsGuest } from '../support/people.ts';
import { confirmed, expectSent, MINUTE_MS, pairIn, positionIn, TERMS } from './scenes.ts';
import { envelopesFor, expectShown, SEALS, setUpSealing, stateIn, trustNew, untilProblem } from './sealed-scenes.ts';

const { server, devices, person, couple, newcomers } = await setUpSealing();

const meetingOn = (tab: Tab, pairId: string) => pairIn(tab.snapshot(), pairId)?.share?.meeting_point;
const blocked = () => Promise.reject(new Error('blocked'));

test('two newcomers are sealed from the first fix, and so are their meeting point and its note', async () => {
  const { phone, viewer, pairId } = await newcomers();
  await expectShown(phone, viewer, pairId);
  expect(stateIn(viewer.snapshot(), pairId)).toMatchObject({ mine: 'sealed', theirs: 'sealed', problem: null });
  expect(stateIn(viewer.snapshot(), pairId)?.safetyCode).toEqual(stateIn(phone.snapshot(), pairId)?.safetyCode);

  await phone.device.saveMeeting(pairId, { point: LEUVEN, note: ' By the mill ' });
  expect(meetingOn(phone, pairId)).toEqual({ ...LEUVEN, note: 'By the mill', set_by_me: true });
  await viewer.device.refresh();
  await viewer.device.saveMeeting(pairId, { note: 'By the old mill' });
  await expect.poll(() => meetingOn(phone, pairId)).toMatchObject({ ...LEUVEN, note: 'By the old mill' });
  await expect(phone.device.saveMeeting(pairId, { note: 'x'.repeat(81) })).rejects.toMatchObject({ hint: 'note' });
  await phone.device.startCheckIn([pairId], 600, { name: 'Home', ...LEUVEN, radius_m: 100 });

  const sent = JSON.stringify([phone, viewer].flatMap(({ network }) => network.sent().map(({ args }) => args)));
  for (const secret of [GHENT.lat, LEUVEN.lat, ' mill']) expect(sent).not.toContain(String(secret));

  await phone.device.signOut();
  expect([phone.vault.saved.size, [...phone.storage.saved.keys()].filter((key) => key.includes('.seal.'))]).toEqual([
    0,
    [],
  ]);
});

test('a guest is sealed too', async () => {
  const phone = await devices.signIn(await person('Anna'), SEALS);
  const { code } = await phone.device.change('create_invitation', TERMS);
  const guest = await devices.open(await signInAsGuest(server, 'Gus', code), SEALS);
  const pairId = await guest.device.acceptInvitation(code, TERMS, 'exact');
  await phone.device.refresh();
  await phone.device.accept(pairId, pairIn(phone.snapshot(), pairId)!.proposal!, 'exact');
  phone.device.look(pairId);
  await expectShown(guest, phone, pairId);
  expect(guest.network.sent('publish_position')).toEqual([]);
});

test('introduced people are sealed with no tap but their answers', async () => {
  const [anna, bram, cleo] = [await person('Anna'), await person('Bram'), await person('Cleo')];
  const pairs = [await connect(anna, bram), await connect(anna, cleo)];
  await anna.call('introduce', { pair_ids: pairs.map(({ pair_id }) => pair_id), duration_s: 3600 });
  for (const pair of pairs) await anna.call('stop_share', pair);
  const [his, hers] = [await devices.signIn(bram, SEALS), await devices.signIn(cleo, SEALS)];
  const { id } = his.snapshot().overview!.introductions[0]!;
  await his.device.answerIntroduction(id, [cleo.id], 'exact');
  await hers.device.answerIntroduction(id, [bram.id], 'exact');
  const pairId = hers.snapshot().overview!.pairs.find(({ share }) => share)!.id;
  hers.device.look(pairId);
  await expectShown(his, hers, pairId);
  expect(stateIn(hers.snapshot(), pairId)?.theirs).toBe('sealed');
});

test('an area is made on the device, once in five minutes, also across a reload', async () => {
  const { phone, viewer, pairId } = await newcomers(TERMS, 'approximate');
  await expectShown(phone, viewer, pairId, GHENT, { precision: 'approximate', accuracy_m: 3000 });
  expect(positionIn(viewer.snapshot(), pairId)?.lat).not.toBe(GHENT.lat);
  phone.reload();
  await phone.until((snapshot) => stateIn(snapshot, pairId)?.safetyCode);
  expect(await envelopesFor(phone, LEUVEN)).toEqual([]);
  await devices.pass(6 * MINUTE_MS);
  phone.device.retrySensor();
  await expectShown(phone, viewer, pairId, LEUVEN, { lon: expect.closeTo(LEUVEN.lon, 0.5) });
});

test('a new device that only sends takes one tap, and until then both sides say what they wait for', async () => {
  const { anna, phone, viewer, pairId } = await newcomers({ ...TERMS, direction: 'mine' });
  await phone.device.saveMeeting(pairId, { point: LEUVEN, note: 'Mill' });
  const laptop = await devices.signIn(anna, SEALS);
  await untilProblem(laptop, pairId, 'needsKey');
  expect(laptop.network.sent('offer_key')).toEqual([]);
  await laptop.device.sendFromHere();
  await untilProblem(laptop, pairId, 'waitingForTrust');
  await untilProblem(viewer, pairId, 'newDevice');
  await untilProblem(phone, pairId, 'newOwnDevice');
  expect(await envelopesFor(laptop, GHENT)).toHaveLength(1);
  expect(positionIn(viewer.snapshot(), pairId)).toBeFalsy();

  trustNew(viewer, pairId);
  await expectShown(laptop, viewer, pairId);
  await untilProblem(laptop, pairId, 'newOwnDevice');
  await expect.poll(() => meetingOn(laptop, pairId)).toMatchObject({ ...LEUVEN, note: 'Mill' });
  trustNew(laptop, pairId);
  await expect
    .poll(() => stateIn(laptop.snapshot(), pairId)?.safetyCode)
    .toEqual(stateIn(viewer.snapshot(), pairId)?.safetyCode);
});

test('tabs share a key, and a lost key is replaced after a tap on each side', async () => {
  const { phone, viewer, pairId } = await newcomers();
  const second = devices.openBeside(phone);
  const code = await second.until((snapshot) => stateIn(snapshot, pairId)?.safetyCode);
  expect(code).toEqual(stateIn(viewer.snapshot(), pairId)?.safetyCode);
  second.close();

  phone.vault.saved.clear();
  phone.reload();
  await untilProblem(phone, pairId, 'needsKey');
  expect(await envelopesFor(phone, GHENT)).toEqual([]);
  phone.device.addThisDevice(pairId);
  await untilProblem(viewer, pairId, 'newDevice');
  trustNew(viewer, pairId);
  await expectShown(phone, viewer, pairId);
});

test('without IndexedDB a key lasts until the reload, and the device says so', async () => {
  const { phone, viewer, pairId } = await newcomers(TERMS, 'exact', (tab) => {
    tab.vault.store = { get: blocked, keepFirst: blocked, keepOnly: blocked };
    tab.reload();
  });
  await expectShown(phone, viewer, pairId);
  expect(phone.snapshot().encryption.isKeyUnsaved).toBe(true);
  phone.reload();
  await untilProblem(phone, pairId, 'needsKey');
});

test('without the cryptography nothing is sent, and a Stop still arrives', async () => {
  const { phone, viewer, pairId } = await newcomers();
  phone.vault.compute = blocked;
  phone.network.clearSent();
  phone.reload();
  await phone.until(({ encryption }) => encryption.isUnavailable);
  phone.sensor.give(GHENT);
  phone.device.stop(pairId);
  await viewer.until((snapshot) => !pairIn(snapshot, pairId)?.share);
  expect(phone.network.sent(({ name }) => name.startsWith('publish'))).toEqual([]);
});

test('a tracker goes readable, which the partner accepts with a tap, and removing it offers encryption back', async () => {
  const { phone, viewer, pairId } = await newcomers();
  await expectShown(phone, viewer, pairId);
  await phone.device.linkTracker();
  expect(phone.snapshot().encryption).toMatchObject({ mode: 'readable', isOffered: false });
  phone.sensor.give(LEUVEN);
  await viewer.until(({ looks }) => looks[pairId]?.reading?.form === 'hidden');
  await untilProblem(viewer, pairId, 'partnerReadable');
  await viewer.device.refresh();
  viewer.device.acceptReadable(pairId);
  await expectShown(phone, viewer, pairId, LEUVEN);

  phone.device.removeTracker();
  await confirmed(phone);
  expect(phone.snapshot().encryption).toMatchObject({ mode: 'readable', isOffered: true });
  phone.device.sendSealed();
  await expectShown(phone, viewer, pairId);
  expect(stateIn(viewer.snapshot(), pairId)?.theirs).toBe('sealed');
});

test('a partner whose program has no key gets nothing until a tap', async () => {
  const [anna, bram] = [await person('Anna'), await person('Bram')];
  const pair = await connect(anna, bram);
  const phone = await devices.signIn(anna, SEALS);
  await phone.device.sendFromHere();
  await untilProblem(phone, pair.pair_id, 'waitingForPartner');
  await bram.call('open_look', pair);
  await phone.device.refresh();
  await untilProblem(phone, pair.pair_id, 'partnerCannotSeal');
  expect(await envelopesFor(phone, GHENT)).toEqual([]);
  phone.device.sendReadable();
  await expectSent(phone, bram, pair);
});

test('a share that runs during the update goes on readable, and encryption is offered once both have keys', async () => {
  const { bram, phone, pair, pairId } = await couple({ browser: SEALS });
  await expectSent(phone, bram, pair);
  expect(phone.snapshot().encryption).toMatchObject({ mode: 'readable', isOffered: false });
  const viewer = await devices.open(bram, SEALS);
  viewer.device.look(pairId);
  await phone.until(({ encryption }) => encryption.isOffered);
  await viewer.until(({ encryption }) => encryption.isOffered);
  viewer.device.sendReadable();
  expect(viewer.snapshot().encryption.isOffered).toBe(false);
  phone.device.sendSealed();
  await expectShown(phone, viewer, pairId, LEUVEN);
  expect(stateIn(viewer.snapshot(), pairId)).toMatchObject({ mine: 'readable', theirs: 'sealed' });
});

test('a private key outlasts a share, and is deleted on both devices when the pair ends', async () => {
  const { phone, viewer, pairId } = await newcomers();
  const keyCounts = () => [phone, viewer].map(({ vault }) => vault.saved.size);
  phone.device.stop(pairId);
  await confirmed(phone);
  await viewer.until((snapshot) => pairIn(snapshot, pairId)?.share === null);
  expect(keyCounts()).toEqual([1, 1]);

  phone.device.forget(pairId, false);
  await expect.poll(keyCounts).toEqual([0, 0]);
});

test('a guest who links a tracker is offered an account first, and stays sealed without one', async () => {
  const { code } = await (await person('Anna')).call('create_invitation', TERMS);
  const guest = await devices.open(await signInAsGuest(server, 'Gus', code), SEALS);
  const outcome = guest.device.linkTracker().catch((error: unknown) => error);
  await Promise.race([outcome, guest.until(({ keeping }) => keeping.isOffered)]);
  guest.device.keeping.dismiss();
  expect(await outcome).toMatchObject({ key: 'called_off' });
  expect(guest.snapshot().encryption.mode).toBe('sealed');
});

test('a fix for more people than fit in one request reaches all of their devices', async () => {
  const anna = await person('Anna');
  const phone = await devices.signIn(anna, SEALS);
  const [real, ...more] = await Promise.all(Array.from({ length: 10 }, createCipher().makeKey));
  // Nine more sign-ins each would take too long. The server drops the envelopes for these, but has to take the request.
  const listed = more.map(({ publicKey }) => ({
    id: crypto.randomUUID(),
    mine: false,
    this_device: false,
    public_key: publicKey,
  }));
  const addKeys = async ({ forward }: Sent) => {
    const overview = await (await forward()).json();
    for (const { keys } of overview.pairs) if (keys.some(({ mine }: { mine: boolean }) => !mine)) keys.push(...listed);
    return Response.json(overview);
  };
  phone.network.intercept('get_overview', addKeys, { times: Infinity });
  for (let index = 0; index < 9; index += 1) {
    const other = await person(`Relative ${index}`);
    await other.call('offer_key', { ...(await connect(anna, other)), public_key: real!.publicKey });
  }
  await phone.device.refresh();
  await phone.device.sendFromHere();
  await phone.until(
    ({ encryption }) => Object.values(encryption.pairs).filter((pair) => pair?.safetyCode).length === 9,
  );
  await expect
    .poll(() => {
      phone.sensor.give(GHENT);
      return server.sql('select share_id from private.positions where person_id = $1', [anna.id]);
    })
    .toHaveLength(9);
  const sizes = phone.network.sent('publish_sealed').map(({ args }) => (args.envelopes as unknown[]).length);
  expect(sizes).toEqual(expect.arrayContaining([80, 10]));
});

test.each(['stop', 'pause', 'showArea'] as const)(
  'a spot that is being sealed neither holds up %s nor leaves after it',
  async (no) => {
    const { phone, pairId } = await newcomers();
    // So that the one reading below is clearly from after the yes.
    await devices.pass(MINUTE_MS);
    let gate = Promise.resolve();
    const works: Promise<unknown>[] = [];
    phone.vault.compute = (work) => {
      const done = gate.then(work);
      works.push(done);
      return done;
    };
    phone.reload();
    await phone.until((snapshot) => stateIn(snapshot, pairId)?.safetyCode);
    let letGo = () => {};
    gate = new Promise((resolve) => (letGo = resolve));
    works.length = 0;
    phone.sensor.give(GHENT);
    await expect.poll(() => works).toHaveLength(1);

    phone.device[no](pairId);
    await confirmed(phone);
    letGo();
    expect(await works[0]).toMatchObject([[{ precision: 'exact' }]]);
    await phone.device.refresh();
    expect(phone.network.sent('publish_sealed')).toEqual([]);
  },
);

test('a tab does not repeat its own old area once another tab has sent a newer one', async () => {
  const { phone, viewer, pairId } = await newcomers(TERMS, 'approximate');
  await expectShown(phone, viewer, pairId, GHENT, { precision: 'approximate' });
  phone.setVisible(false);
  await devices.pass(6 * MINUTE_MS);
  const second = devices.openBeside(phone);
  await expectShown(second, viewer, pairId, LEUVEN, { lon: expect.closeTo(LEUVEN.lon, 0.5) });
  second.close();
  phone.setVisible(true);
  expect(await envelopesFor(phone, LEUVEN)).toEqual([]);
});

test("positions are still shown when the server's clock, once set back, catches up with itself", async () => {
  const { phone, viewer, pairId } = await newcomers();
  async function expectShownAfter(seconds: number, place: typeof GHENT) {
    await server.advanceClock(seconds);
    for (const tab of [phone, viewer]) await tab.device.refresh();
    // The look and the pace both start anew.
    for (const isVisible of [false, true]) for (const tab of [phone, viewer]) tab.setVisible(isVisible);
    await expectShown(phone, viewer, pairId, place);
  }
  await expectShownAfter(1800, GHENT);
  await expectShownAfter(-1800, LEUVEN);
  await expectShownAfter(1800 - 115, GHENT);
});

test('a sealed meeting point goes whole to a partner without a key, once I send readable', async () => {
  const [anna, bram] = [await person('Anna'), await person('Bram')];
  const { pair_id: pairId } = await connect(anna, bram);
  const phone = await devices.signIn(anna, SEALS);
  await phone.device.sendFromHere();
  await untilProblem(phone, pairId, 'waitingForPartner');
  await phone.until((snapshot) => pairIn(snapshot, pairId)?.keys.length);
  await phone.device.saveMeeting(pairId, { point: LEUVEN, note: 'Mill' });
  phone.device.sendReadable();
  await phone.device.saveMeeting(pairId, { note: 'Old mill' });
  expect((await bram.call('get_overview')).pairs[0].share.meeting_point).toMatchObject({ ...LEUVEN, note: 'Old mill' });
});

test('a new device that wants to set a meeting point is told that it needs a key', async () => {
  const { anna, pairId } = await newcomers();
  const laptop = await devices.signIn(anna, SEALS);
  await untilProblem(laptop, pairId, null);
  await expect(laptop.device.saveMeeting(pairId, { point: LEUVEN })).rejects.toMatchObject({ key: 'key_required' });
  await untilProblem(laptop, pairId, 'needsKey');
});
