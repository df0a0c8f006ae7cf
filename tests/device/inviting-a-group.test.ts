import { expect, test } from 'vitest';
import { DAY_S } from '../db/helpers/scenes.ts';
import type { Tab } from '../support/device.ts';
import type { Person } from '../support/people.ts';
import { confirmed, expectSent, setUpDevices, TERMS } from './scenes.ts';

const { devices, person } = await setUpDevices();

const introducedTo = async (who: Person) =>
  (await who.call('get_overview')).introductions.flatMap(({ people }) => people.map((one) => one.display_name));

/** Three people have used Anna's link. */
async function arrived() {
  const phone = await devices.open(await person('Anna'));
  const code = phone.device.codeOf(await phone.device.invite({ ...TERMS, seats: 3 }));
  const people = [await person('Bram'), await person('Cleo'), await person('Daan')];
  const acceptances = [];
  for (const one of people) {
    const { pair_id, proposal_id } = await one.call('redeem_invitation', { code, precision_level: 'exact' });
    acceptances.push({ pairId: pair_id, proposal: { id: proposal_id, ...TERMS }, precision: 'exact' as const });
  }
  await phone.device.refresh();
  return { phone, people, acceptances };
}

test('one yes confirms those who were named, and introduces only them', async () => {
  const { phone, people, acceptances } = await arrived();
  await phone.device.acceptAll(acceptances.slice(0, 2), TERMS);
  await expectSent(phone, people[1], { pair_id: acceptances[1].pairId });
  expect(await Promise.all(people.map(introducedTo))).toEqual([['Cleo'], ['Bram'], []]);
  expect((await people[2].call('get_overview')).pairs[0].share).toBeNull();
});

test('nobody is introduced by a yes that failed', async () => {
  const { phone, people, acceptances } = await arrived();
  await people[0].call('decline_share', { proposal_id: acceptances[0].proposal.id });
  await expect(phone.device.acceptAll(acceptances, TERMS)).rejects.toThrow('not_found');
  expect(await Promise.all(people.map(introducedTo))).toEqual([[], ['Daan'], ['Cleo']]);
});

test.each(['at once', 'request', 'reply'] as const)('Stop all wins over every one of the yeses (%s)', async (when) => {
  const { phone, people, acceptances } = await arrived();
  const slow = when === 'at once' ? null : phone.network.hold('accept_share', when);
  const confirming = phone.device.acceptAll(acceptances, TERMS).catch(() => {});
  await slow?.reached;
  phone.device.stopAll();
  await confirmed(phone);
  await slow?.release();
  await confirming;
  for (const one of people)
    expect(await one.call('get_overview')).toMatchObject({ pairs: [{ share: null }], introductions: [] });
  expect(phone.sensor.isOn()).toBe(false);
});

const ENDS: [string, (phone: Tab, id: string, code: string) => unknown][] = [
  ['it is cancelled', (phone, id) => phone.device.cancelInvitation(id)],
  ['Stop everything', (phone) => phone.device.stopEverything()],
  ['sign-out', (phone) => phone.device.signOut()],
  ['it runs out', (phone) => devices.pass((DAY_S + 60) * 1000).then(phone.device.refresh)],
  [
    'its last seat is taken',
    async (phone, _, code) => {
      await (await person('Cleo')).call('redeem_invitation', { code, precision_level: 'exact' });
      await phone.device.refresh();
    },
  ],
];

test.each(ENDS)('the device that made a link keeps it until %s', async (_, end) => {
  const anna = await person('Anna');
  const phone = await devices.open(anna);
  const id = await phone.device.invite({ ...TERMS, seats: 2, label: 'Family' });
  const code = phone.device.codeOf(id)!;
  await (await person('Bram')).call('redeem_invitation', { code, precision_level: 'exact' });
  phone.reload();
  const { invitations } = await phone.until(({ overview }) => overview);
  expect([phone.device.codeOf(id), invitations]).toMatchObject([code, [{ label: 'Family', seats_left: 1 }]]);
  await end(phone, id, code);
  const storage = phone.storage.forTab(() => true);
  expect(storage.keys().filter((key) => storage.get(key) === code)).toEqual([]);
});
