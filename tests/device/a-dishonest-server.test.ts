// The server here is the real one, with its tables changed behind the API's back, or its answers on the way.
import { expect, test } from 'vitest';
import { createCipher } from '../../web/src/device/sealing/cipher.ts';
import { sealEnvelope } from '../../web/src/device/sealing/envelopes.ts';
import { GHENT, LEUVEN } from '../db/helpers/scenes.ts';
import type { Tab } from '../support/device.ts';
import { confirmed, MINUTE_MS, pairIn, positionIn, TERMS } from './scenes.ts';
import { envelopesFor, expectShown, setUpSealing, stateIn, trustNew, untilProblem } from './sealed-scenes.ts';

const { server, devices, newcomers } = await setUpSealing();
const cipher = createCipher();
const DAY_MS = 24 * 60 * MINUTE_MS;

type Json = Awaited<ReturnType<Response['json']>>;

/** Changes every answer to this call from now on. */
function lie(tab: Tab, name: string, change: (answer: Json) => void) {
  const rewrite = async ({ forward }: { forward: () => Promise<Response> }) => {
    const answer = await (await forward()).json();
    change(answer);
    return Response.json(answer);
  };
  return tab.network.intercept(name, rewrite, { times: Infinity });
}

async function lieInOverview(tab: Tab, change: (pair: Json, nowMs: number) => void) {
  lie(tab, 'get_overview', ({ pairs, server_time }) => change(pairs[0], Date.parse(server_time)));
  await tab.device.refresh();
}

/** What the viewer makes of this answer to a new look. */
async function readingOf(viewer: Tab, pairId: string, forged: object) {
  viewer.setVisible(false);
  const endLie = lie(viewer, 'read_positions', ({ positions }) => Object.assign(positions[0] ?? {}, forged));
  viewer.setVisible(true);
  const reading = await viewer.until(({ looks }) => looks[pairId]?.reading);
  endLie();
  return reading;
}

async function storedEnvelope(pairId: string, personId: string) {
  const [row] = await server.sql(
    `select from_key_id, envelopes -> 0 ->> 'data' as data from private.positions p join private.shares s on s.id = p.share_id
     where s.pair_id = $1 and p.person_id = $2`,
    [pairId, personId],
  );
  return row as { from_key_id: string; data: string };
}

const rawShare = async (tab: Tab) =>
  (await (await tab.network.sent('get_overview').at(-1)!.forward()).json()).pairs[0].share;
const iso = (ms: number) => new Date(ms).toISOString();

test.each(['swaps', 'adds'])('it %s a key: nothing is sealed for it, and nothing from it is shown', async (how) => {
  const { phone, pairId } = await newcomers();
  const [own, id] = [await cipher.makeKey(), crypto.randomUUID()];
  await lieInOverview(phone, (pair) => {
    const kept = pair.keys.filter(({ mine }: Json) => mine || how === 'adds');
    pair.keys = [...kept, { id, mine: false, this_device: false, public_key: own.publicKey }];
  });
  const readers = (await envelopesFor(phone, GHENT)).map(({ key_id }) => key_id);
  expect([readers.length, readers.includes(id)]).toEqual([how === 'adds' ? 1 : 0, false]);
  expect(stateIn(phone.snapshot(), pairId)?.problem).toBe('newDevice');

  const { keys, share } = pairIn(phone.snapshot(), pairId)!;
  const route = { pairId, shareId: share!.id, own, other: keys.find(({ mine }) => mine)!.public_key };
  const stamp = { atMs: Math.floor(phone.device.nowMs()), clockLeadMin: 0 };
  const data = await sealEnvelope(cipher, route, { kind: 'exact', ...LEUVEN, accuracy_m: 5, ...stamp });
  phone.device.look(pairId);
  expect((await readingOf(phone, pairId, { sealed: { from_key_id: id, data } })).position).toBeNull();
});

test('it lists a pinned key as this very device, to use it later: the safety code still covers it', async () => {
  const { phone, viewer, pairId } = await newcomers();
  const { publicKey } = await cipher.makeKey();
  const key = { id: crypto.randomUUID(), mine: false, this_device: false, public_key: publicKey };
  await lieInOverview(phone, ({ keys }) => keys.push(key));
  trustNew(phone, pairId);
  Object.assign(key, { mine: true, this_device: true });
  await phone.device.refresh();
  const codeOn = (tab: Tab) => tab.until((snapshot) => stateIn(snapshot, pairId)?.safetyCode);
  expect(await codeOn(phone)).not.toEqual(await codeOn(viewer));
});

test('it adds a key as my own: the meeting point is not sealed for it', async () => {
  const { phone, pairId } = await newcomers();
  const key = {
    id: crypto.randomUUID(),
    mine: true,
    this_device: false,
    public_key: (await cipher.makeKey()).publicKey,
  };
  await lieInOverview(phone, ({ keys }) => keys.push(key));
  await phone.device.saveMeeting(pairId, { point: LEUVEN });
  expect(phone.network.sent('set_sealed_meeting')[0]?.args.point).toHaveLength(2);
  expect(stateIn(phone.snapshot(), pairId)?.problem).toBe('newOwnDevice');
});

test('it replays an old envelope: that keeps its own time, and is refused after a newer one', async () => {
  const { anna, phone, viewer, pairId } = await newcomers();
  await expectShown(phone, viewer, pairId);
  const sealed = await storedEnvelope(pairId, anna.id);
  await devices.pass(10 * MINUTE_MS);
  const { position } = await readingOf(viewer, pairId, { sealed: { ...sealed, taken_at: iso(viewer.device.nowMs()) } });
  expect(viewer.device.nowMs() - position!.taken_at).toBeGreaterThan(9 * MINUTE_MS);

  await expectShown(phone, viewer, pairId, LEUVEN);
  expect(await readingOf(viewer, pairId, { sealed })).toMatchObject({ position: null, form: 'refused' });
  expect(stateIn(viewer.snapshot(), pairId)?.problem).toBe('refused');
});

test('it turns its clock back after a position was opened: that gets no younger', async () => {
  const { phone, viewer, pairId } = await newcomers();
  await expectShown(phone, viewer, pairId);
  await devices.pass(10 * MINUTE_MS);
  await readingOf(viewer, pairId, {});
  lie(viewer, 'get_overview', (answer) => (answer.server_time = iso(Date.parse(answer.server_time) - 10 * MINUTE_MS)));
  viewer.network.intercept('read_positions', () => new Promise(() => {}), { times: Infinity });
  await viewer.device.refresh();
  expect(viewer.device.nowMs() - positionIn(viewer.snapshot(), pairId)!.taken_at).toBeGreaterThan(9 * MINUTE_MS);
});

test('it moves an envelope to another direction, pair or share', async () => {
  const [here, there] = [await newcomers(), await newcomers()];
  const { anna, bram, phone, viewer, pairId } = here;
  phone.device.look(pairId);
  await expectShown(viewer, phone, pairId, LEUVEN);
  for (const scene of [here, there]) await expectShown(scene.phone, scene.viewer, scene.pairId);
  const { from_key_id, data: earlier } = await storedEnvelope(pairId, anna.id);
  const expectRefused = async (data: string) =>
    expect(await readingOf(viewer, pairId, { sealed: { from_key_id, data } })).toMatchObject({
      position: null,
      form: 'refused',
    });
  await expectRefused((await storedEnvelope(pairId, bram.id)).data);
  await expectRefused((await storedEnvelope(there.pairId, there.anna.id)).data);
  await lieInOverview(viewer, ({ share }) => (share.id = there.pairId));
  await expectRefused(earlier);
});

test('it hides the keys: nothing goes readable, and nobody is asked to allow that', async () => {
  const { phone, pairId } = await newcomers();
  await lieInOverview(phone, (pair) => {
    pair.keys = pair.keys.filter(({ mine }: Json) => mine);
    pair.share.partner_sending = 'readable';
  });
  expect(await envelopesFor(phone, GHENT)).toEqual([]);
  await untilProblem(phone, pairId, 'waitingForPartner');
  await phone.device.saveMeeting(pairId, { point: LEUVEN });
  expect(phone.network.sent('set_meeting_point')).toEqual([]);
});

test('it hides the keys from someone who sends readable: a meeting point that was sealed stays so', async () => {
  const { phone, pairId } = await newcomers();
  phone.device.sendReadable();
  await phone.device.saveMeeting(pairId, { point: GHENT });
  await lieInOverview(phone, (pair) => (pair.keys = pair.keys.filter(({ mine }: Json) => mine)));
  await phone.device.saveMeeting(pairId, { point: LEUVEN });
  expect(phone.network.sent('set_meeting_point')).toEqual([]);
  expect(stateIn(phone.snapshot(), pairId)?.problem).toBe('waitingForPartner');
});

test("it names a pair like the area's offset, to have a new one drawn for each area", async () => {
  const { phone, viewer, pairId } = await newcomers(TERMS, 'approximate');
  await expectShown(phone, viewer, pairId, GHENT, { precision: 'approximate' });
  const offset = () => [...phone.storage.saved.values()].filter((text) => text.includes('north_m'));
  const before = offset();
  lie(phone, 'get_overview', ({ pairs }) => pairs.push({ ...pairs[0], id: 'offset' }));
  await phone.device.refresh();
  expect(offset()).toEqual([before[0]]);
});

test("it claims a tracker: a check-in's place still stays on the device", async () => {
  const { phone, pairId } = await newcomers();
  const at = iso(phone.device.nowMs());
  lie(
    phone,
    'get_overview',
    ({ me }) => (me.tracker = { expires_at: at, last_used_at: at, this_device: true, counts: true }),
  );
  await phone.device.refresh();
  await phone.device.startCheckIn([pairId], 600, { name: 'Home', ...LEUVEN, radius_m: 100 });
  expect(phone.network.sent('start_check_in')[0]?.args.place).toBeNull();
});

test('it answers with a readable position and meeting point', async () => {
  const { phone, viewer, pairId } = await newcomers();
  await expectShown(phone, viewer, pairId);
  const position = { ...LEUVEN, accuracy_m: 5, precision: 'exact', taken_at: iso(viewer.device.nowMs()) };
  expect(await readingOf(viewer, pairId, { position, sealed: null })).toMatchObject({ position: null, form: 'hidden' });
  await lieInOverview(viewer, ({ share }) => (share.meeting_point = { ...LEUVEN, note: null, set_by_me: false }));
  expect(pairIn(viewer.snapshot(), pairId)?.share?.meeting_point).toBeNull();
  expect(stateIn(viewer.snapshot(), pairId)?.problem).toBe('partnerReadable');
});

test.each(['my Stop', 'my pause', "the partner's Stop"])('it revives a share after %s', async (no) => {
  const { phone, viewer, pairId } = await newcomers();
  const share = await rawShare(phone);
  if (no === 'my pause') phone.device.pause(pairId);
  else (no === 'my Stop' ? phone : viewer).device.stop(pairId);
  await confirmed(phone);
  await phone.until((snapshot) => !pairIn(snapshot, pairId)?.share?.live);
  lie(phone, 'get_overview', ({ me, pairs }) => {
    me.sender = 'this_device';
    pairs[0].share = share;
  });
  await phone.device.refresh();
  expect([phone.sensor.isOn(), phone.snapshot().sending.problem]).toEqual([false, 'notSender']);
});

test("it hides the partner's Stop behind a proposal that I never made, and then revives the share", async () => {
  const { phone, pairId } = await newcomers();
  const share = await rawShare(phone);
  const proposal = { id: pairId, by_me: true, ...TERMS, maker_precision: 'exact', expires_at: share.ends_at };
  let shown: object = { share: null, proposal };
  await lieInOverview(phone, (pair) => Object.assign(pair, shown));
  shown = { share };
  await phone.device.refresh();
  expect(phone.sensor.isOn()).toBe(false);
});

test.each([
  { what: 'an hour', lasting: false, agreedMs: 60 * MINUTE_MS },
  { what: 'a lasting share', lasting: true, agreedMs: 90 * DAY_MS },
])('it lengthens $what', async ({ lasting, agreedMs }) => {
  const { phone } = await newcomers({ ...TERMS, lasting });
  await lieInOverview(phone, ({ share }, nowMs) => {
    const ends_at = iso(nowMs + 365 * DAY_MS);
    Object.assign(share, { ends_at, keep_by: ends_at, lasting: true });
  });
  for (const [stepMs, isOn] of [
    [agreedMs - 20 * MINUTE_MS, true],
    [30 * MINUTE_MS, false],
  ] as const) {
    phone.clock.step(stepMs);
    await phone.device.refresh();
    expect(phone.sensor.isOn()).toBe(isOn);
  }
  expect(phone.snapshot().sending.problem).toBe('notSender');
});

test('a renewal moves the end once, by what was agreed', async () => {
  const { phone, viewer, pairId } = await newcomers();
  await phone.device.propose(pairId, { ...TERMS, duration_s: 7200 }, 'exact');
  await viewer.device.refresh();
  await viewer.device.accept(pairId, pairIn(viewer.snapshot(), pairId)!.proposal!, 'exact');
  await lieInOverview(phone, ({ share }, nowMs) => (share.ends_at = iso(nowMs + DAY_MS)));
  for (const [stepMs, isOn] of [
    [100 * MINUTE_MS, true],
    [30 * MINUTE_MS, false],
  ] as const) {
    phone.clock.step(stepMs);
    await phone.device.refresh();
    expect(phone.sensor.isOn()).toBe(isOn);
  }
});

test('it turns rough into exact, for the sender and for the viewer', async () => {
  const rough = await newcomers(TERMS, 'approximate');
  await server.sql("update private.share_sides set precision_level = 'exact' where person_id = $1", [rough.anna.id]);
  await rough.phone.device.refresh();
  expect([rough.phone.sensor.isOn(), rough.phone.snapshot().sending.problem]).toEqual([false, 'notSender']);

  const { anna, phone, viewer, pairId } = await newcomers();
  await expectShown(phone, viewer, pairId);
  const sealed = await storedEnvelope(pairId, anna.id);
  phone.device.showArea(pairId);
  await viewer.until((snapshot) => pairIn(snapshot, pairId)?.share?.partner_precision === 'approximate');
  await readingOf(viewer, pairId, { sealed });
  expect(positionIn(viewer.snapshot(), pairId)).toBeNull();
});
