import { expect, test } from 'vitest';
import { LEUVEN, propose } from '../db/helpers/scenes.ts';
import type { Tab } from '../support/device.ts';
import { confirmed, pairIn, positionIn, setUpDevices, TERMS } from './scenes.ts';

const { devices, family } = await setUpDevices();

const STILL = { standsStill: true };
const drawn = (tab: Tab) => Object.keys(tab.snapshot().looks).filter((id) => positionIn(tab.snapshot(), id));
const namedIn = (tab: Tab, name: string) => tab.network.sent(name).map(({ args }) => args.pair_ids as string[]);
const everNamed = (tab: Tab) => [...namedIn(tab, 'open_looks'), ...namedIn(tab, 'read_positions')].flat();

async function looksLoggedFor({ call, pair }) {
  return (await call('list_events', pair)).filter(({ kind }) => kind === 'looked');
}

async function showEveryone(tab: Tab, count: number) {
  tab.device.show(true);
  tab.device.look();
  await tab.until(() => drawn(tab).length === count);
}

test('everyone is logged in one call and read in one more', async () => {
  const { others, pairIds, phone } = await family(3, STILL);
  await showEveryone(phone, 3);
  expect(namedIn(phone, 'open_looks')).toEqual([pairIds]);
  expect(namedIn(phone, 'read_positions')[0]).toEqual(pairIds);
  for (const other of others) expect(await looksLoggedFor(other)).toHaveLength(1);
});

test('a hidden person is never read or logged, also when they move or after a reload', async () => {
  const { others, pairIds, phone } = await family(2);
  const [shown, hidden] = others;
  phone.device.show(true);
  phone.device.show(false, hidden.pairId);
  phone.reload();
  phone.device.look();
  phone.device.look(hidden.pairId);
  await phone.until(() => drawn(phone).length > 0);
  await hidden.call('publish_position', { ...LEUVEN, lat: 51 });
  await shown.call('publish_position', { ...LEUVEN, lat: 51 });
  await devices.pass(31_000);
  await phone.until((snapshot) => positionIn(snapshot, shown.pairId)?.lat === 51);
  expect(everNamed(phone)).not.toContain(hidden.pairId);
  expect(await looksLoggedFor(hidden)).toEqual([]);

  phone.device.show(true, hidden.pairId);
  await expect.poll(() => drawn(phone)).toEqual(pairIds);
});

test('hiding someone ends the look in every tab, and a reply under way does not bring them back', async () => {
  const { others, phone } = await family(2, STILL);
  const [shown, hidden] = others;
  await showEveryone(phone, 2);
  const otherTab = devices.openBeside(phone);
  await otherTab.until(({ overview }) => overview);
  const slow = phone.network.hold(
    ({ name, args }) => name === 'read_positions' && String(args.pair_ids).includes(hidden.pairId),
    'reply',
  );
  await hidden.call('publish_position', { ...LEUVEN, lat: 51 });
  await slow.reached;
  otherTab.device.show(false, hidden.pairId);
  await phone.until(() => drawn(phone).length === 1);
  await slow.release();
  await expect.poll(async () => (await hidden.call('get_overview')).pairs[0].share.partner_is_looking).toBe(false);
  expect(drawn(phone)).toEqual([shown.pairId]);
});

test.each(['open_looks', 'read_positions'])(
  '%s leaves out someone hidden while it waited for a token',
  async (name) => {
    const { pairIds, phone } = await family(2, STILL);
    if (name === 'read_positions') await showEveryone(phone, 2);
    const token = phone.network.hold('token');
    // To this phone alone its token has run out, and the look has not.
    phone.clock.step(2 * 3600_000);
    void phone.device.refresh();
    await token.reached;
    phone.clock.step(-2 * 3600_000);
    phone.network.clearSent();
    phone.device.show(true);
    phone.device.look();
    phone.setVisible(true);
    await Promise.resolve();
    phone.device.show(false, pairIds[1]);
    await token.release();
    await expect.poll(() => namedIn(phone, 'read_positions').length).toBeGreaterThan(0);
    expect(everNamed(phone)).not.toContain(pairIds[1]);
  },
);

test('a new sign-in looks at nobody until one tap, whatever the one before it chose', async () => {
  const { anna, others, phone } = await family(2);
  phone.device.show(true);
  const laptop = await devices.signIn(anna);
  laptop.device.show(true);
  await laptop.device.signOut();
  await laptop.device.account.signIn(anna);
  laptop.device.look();
  await laptop.device.refresh();
  await laptop.device.refresh();
  expect([laptop.snapshot().looks, everNamed(laptop)]).toEqual([{}, []]);
  for (const other of others) expect(await looksLoggedFor(other)).toEqual([]);

  laptop.device.show(true);
  await laptop.until(() => drawn(laptop).length === 2);
});

test('a yes to terms puts that person on my map, but a resume does not, and nothing undoes hiding everyone', async () => {
  const { others, phone } = await family(2);
  const [renewed, resumed] = others;
  const renew = async () =>
    phone.device.accept(renewed.pairId, { id: (await propose(renewed, renewed.pair)).proposal_id, ...TERMS }, 'exact');
  phone.device.look();
  phone.device.pause(resumed.pairId);
  await confirmed(phone);
  await phone.device.resume(resumed.pairId);
  await renew();
  // A look opens only once the key that goes with the yes has been offered.
  await phone.until(({ looks }) => looks[renewed.pairId]);
  expect(Object.keys(phone.snapshot().looks)).toEqual([renewed.pairId]);

  phone.device.show(false);
  await renew();
  await phone.device.propose(resumed.pairId, TERMS, 'exact');
  await phone.until((snapshot) => pairIn(snapshot, resumed.pairId)?.keys?.some((key) => key.this_device));
  expect(phone.snapshot().looks).toEqual({});
});

test("one person's Stop takes only them off the map", async () => {
  const { others, phone } = await family(2, STILL);
  const [staying, leaving] = others;
  await showEveryone(phone, 2);
  const seen = new Set<boolean>();
  phone.device.subscribe(() => seen.add(drawn(phone).includes(staying.pairId)));
  await leaving.call('stop_share', leaving.pair);
  await phone.until((snapshot) => pairIn(snapshot, leaving.pairId)?.share === null);
  expect([drawn(phone), [...seen]]).toEqual([[staying.pairId], [true]]);
});

test('ten movers cost at most two reads a second, and one mover is read with no time passing', async () => {
  const { others, phone } = await family(10, STILL);
  await showEveryone(phone, 10);
  const isAt = (lat: number, some = others) =>
    some.every(({ pairId }) => positionIn(phone.snapshot(), pairId)?.lat === lat);
  await others[0].call('publish_position', { ...LEUVEN, lat: 40 });
  await phone.until(() => isAt(40, others.slice(0, 1)));

  const seconds = 6;
  phone.clock.fastForward(1000);
  phone.network.clearSent();
  for (let second = 1; second <= seconds; second += 1) {
    for (const other of others) {
      await other.call('publish_position', { ...LEUVEN, lat: 40 + second });
      phone.clock.fastForward(100);
    }
  }
  expect(namedIn(phone, 'read_positions').length).toBeLessThanOrEqual(2 * seconds);
  phone.clock.fastForward(600);
  await phone.until(() => isAt(40 + seconds, others.slice(0, -1)));
  phone.clock.fastForward(600);
  await phone.until(() => isAt(40 + seconds));
});
