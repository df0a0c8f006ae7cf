import { describe, expect, test } from 'vitest';
import { type Person, signUp } from '../support/people.ts';
import { recordings } from '../support/recordings.ts';
import { type Format, FORMAT_NAMES, postFix } from '../support/trackers.ts';
import { tablesHolding } from './helpers/direct-sql.ts';
import { connect, DAY_S, GHENT, LEUVEN, MINUTE_S, proposed, sharing, SIDES } from './helpers/scenes.ts';
import { useStage } from './helpers/stage.ts';
import { kindsIn, look, refusal, secondsBetween } from './helpers/views.ts';

const stage = useStage();

const { nowMs } = stage;
const trackerOf = async (who: Person) => (await who.call('get_overview')).me.tracker;
const link = async (who: Person) => (await who.call('link_tracker')).key as string;

/** Posts a fix taken in the coming second, since OwnTracks rounds its times down. The answer never differs. */
async function track(key: string, place: object = GHENT, format?: Format) {
  const response = await postFix(
    stage.server,
    { key, ...GHENT, taken_at_ms: (await nowMs()) + 1000, ...place },
    format,
  );
  expect([response.status, await response.text()]).toEqual([200, '[]']);
}

test.each(FORMAT_NAMES)('%s reaches the partner, and only position, accuracy and time are kept', async (format) => {
  const { me, partner, pair } = await sharing(stage);
  const key = await link(me);
  expect(await trackerOf(me)).toMatchObject({ last_used_at: null, this_device: true, counts: true });
  await track(key, { accuracy_m: 12 }, format);
  expect(await look(partner, pair)).toMatchObject({ ...GHENT, accuracy_m: 12 });
  expect((await trackerOf(me)).last_used_at).not.toBeNull();
  for (const text of [key, 'Home Wi-Fi', 'walking']) expect(await tablesHolding(stage, text)).toEqual([]);
  expect(JSON.stringify(await partner.call('export_my_data'))).not.toMatch(/tracker_|last_used_at/);
});

describe.each(SIDES)('for the %s', (side) => {
  test('nothing is stored before the second yes, though the key shows as used', async () => {
    const { me } = await proposed(stage, side);
    await track(await link(me));
    expect(await stage.count('positions')).toBe(0);
    expect((await trackerOf(me)).last_used_at).not.toBeNull();
  });

  test.each(['pause_share', 'stop_share'])('nothing is stored after the partner’s %s', async (name) => {
    const { me, partner, pair } = await sharing(stage, side);
    const key = await link(me);
    await partner.call(name, pair);
    await track(key);
    expect(await stage.count('positions')).toBe(0);
  });
});

test('a tracker’s fix is made approximate like any other', async () => {
  const { me, partner, pair } = await sharing(stage);
  await me.call('set_precision', { ...pair, precision_level: 'approximate' });
  await track(await link(me));
  expect(await look(partner, pair)).toMatchObject({ precision: 'approximate' });
  expect(await tablesHolding(stage, String(GHENT.lat))).toEqual([]);
});

test('a key’s last use moves at most once a minute', async () => {
  const anna = await stage.person('Anna');
  const key = await link(anna);
  const lastUses: string[] = [];
  for (const wait_s of [0, 20, 41]) {
    await stage.advanceClock(wait_s);
    await track(key);
    lastUses.push((await trackerOf(anna)).last_used_at);
  }
  expect(lastUses.map((at) => at === lastUses[0])).toEqual([true, true, false]);
});

test('a key counts only while its sign-in is the sender', async () => {
  const { me: phone } = await sharing(stage);
  const laptop = await stage.secondDevice(phone);
  const key = await link(laptop);
  await track(key);
  expect(await stage.count('positions')).toBe(0);
  expect(await trackerOf(phone)).toMatchObject({ this_device: false, counts: false });
  await laptop.call('become_sender');
  await track(key);
  expect(await stage.count('positions')).toBe(1);
});

test.each([
  ['from a minute ahead', 60_000, GHENT],
  ['from before the share', -60_000, GHENT],
  ['from a time beyond any calendar', 1e300, GHENT],
  ['at (0, 0)', 1000, { lat: 0, lon: 0 }],
  ['at latitude 91', 1000, { lat: 91 }],
])('a fix %s is dropped', async (_name, offset_ms, place) => {
  const { me } = await sharing(stage);
  await track(await link(me), { ...place, taken_at_ms: (await nowMs()) + offset_ms }, 'Traccar Client 10');
  expect(await stage.count('positions')).toBe(0);
});

test('a clock that is a few seconds ahead gives no position from the future', async () => {
  const { me, partner, pair } = await sharing(stage);
  await track(await link(me), { taken_at_ms: (await nowMs()) + 9000 });
  expect(Date.parse((await look(partner, pair)).taken_at)).toBeLessThanOrEqual(await nowMs());
});

test.each<[string, (phone: Person) => Promise<unknown>]>([
  ['removing it on another device', async (phone) => (await stage.secondDevice(phone)).call('remove_tracker')],
  ['linking another', link],
  ['Stop everything', (phone) => phone.call('stop_everything')],
  ['signing out', (phone) => phone.client.auth.signOut({ scope: 'local' })],
  [
    'a new password',
    (phone) => phone.client.auth.updateUser({ password: 'a new password', current_password: phone.password }),
  ],
])('%s ends a key, and no one else’s', async (_name, end) => {
  const [phone, bram] = [await signUp(stage.server, 'Anna'), await stage.person('Bram')];
  await stage.makeRecent(phone);
  await connect(phone, bram);
  const key = await link(phone);
  await link(bram);
  await end(phone);
  await track(key);
  expect(await stage.count('positions')).toBe(0);
  expect(await stage.count('trackers where last_used_at is not null')).toBe(0);
  expect(await stage.count(`events where account_id = '${phone.id}' and kind = 'tracker_removed'`)).toBe(1);
  expect(await trackerOf(bram)).not.toBeNull();
});

test('signing out another device leaves the key, and the operator can delete its account', async () => {
  const phone = await stage.person('Anna');
  await link(phone);
  await (await stage.secondDevice(phone)).client.auth.signOut({ scope: 'local' });
  expect(await trackerOf(phone)).not.toBeNull();
  await stage.sql('delete from auth.users where id = $1', [phone.id]);
  expect((await tablesHolding(stage, phone.id)).filter((table) => table.startsWith('private.'))).toEqual([]);
});

test('linking needs a recent sign-in; renewing and removing do not', async () => {
  const phone = await stage.person('Anna');
  await link(phone);
  await stage.advanceClock(11 * MINUTE_S);
  await expect(link(phone)).rejects.toMatchObject(refusal('recent_sign_in_required'));
  await expect((await stage.secondDevice(phone)).call('renew_tracker')).rejects.toMatchObject(refusal('not_found'));
  await phone.call('renew_tracker');
  await phone.call('remove_tracker');
  await phone.call('remove_tracker');
  const kinds = (await kindsIn(phone)).filter((kind) => kind.startsWith('tracker'));
  expect(kinds).toEqual(['tracker_linked', 'tracker_renewed', 'tracker_removed']);
});

test('a key lasts 30 days from its last renewal', async () => {
  const [anna, bram] = [await stage.person('Anna'), await stage.person('Bram')];
  const key = await link(anna);
  await stage.advanceClock(29 * DAY_S);
  const { expires_at } = await anna.call('renew_tracker');
  expect(secondsBetween(new Date(await nowMs()).toISOString(), expires_at) / DAY_S).toBeCloseTo(30);
  await stage.advanceClock(29 * DAY_S);
  await stage.sql('select private.sweep()');
  const pair = await connect(anna, bram, { duration_s: 2 * DAY_S });
  await track(key);
  expect(await look(bram, pair)).toMatchObject(GHENT);
  await stage.advanceClock(DAY_S);
  await track(key, LEUVEN);
  expect(await tablesHolding(stage, String(LEUVEN.lat))).toEqual([]);
  expect(await trackerOf(anna)).toBeNull();
  await expect(anna.call('renew_tracker')).rejects.toMatchObject(refusal('not_found'));
  await stage.sql('select private.sweep()');
  expect(await stage.count('trackers')).toBe(0);
});

describe.each(recordings())('replaying $name', ({ points }) => {
  test.each(FORMAT_NAMES)('through %s never shows a fix that was queued during a pause', async (format) => {
    const { me, partner, pair } = await sharing(stage, 'inviter', { duration_s: DAY_S });
    const key = await link(me);
    const third = Math.floor(points.length / 3);

    async function take(point: object) {
      await stage.advanceClock(5);
      return { ...point, taken_at_ms: await nowMs() };
    }
    async function sendAndSee(stretch: object[]) {
      for (const point of stretch) {
        await track(key, await take(point), format);
        expect(await look(partner, pair)).toMatchObject(point);
      }
    }

    await sendAndSee(points.slice(0, third));
    await me.call('pause_share', pair);
    const queue = [];
    for (const point of points.slice(third, 2 * third)) queue.push(await take(point));
    await me.call('resume_share', pair);
    for (const fix of queue) {
      await track(key, fix, format);
      expect(await look(partner, pair)).toBeNull();
    }
    await sendAndSee(points.slice(2 * third));
  });
});
