import { expect, type Page } from '@playwright/test';
import { exposure as english } from '../../web/src/i18n/en/exposure.ts';
import { exposure as french } from '../../web/src/i18n/fr/exposure.ts';
import { exposure as dutch } from '../../web/src/i18n/nl/exposure.ts';
import { type Person, signUp } from '../support/people.ts';
import type { Server } from './fixtures.ts';
import { marker } from './steps.ts';

export { seenBy } from '../support/people.ts';

const BAR_IN_ANY_LANGUAGE = new RegExp([english, dutch, french].map(({ title }) => title).join('|'));

export const senderSheet = (page: Page) => page.getByRole('region', { name: 'Send from this device?' });

/**
 * Opens the app as the very sign-in that `person` calls the API with. The page sends for the shares that the person
 * already has, as after the update from the first release, but not for a later yes given through the API.
 * It is their usual device, which has everyone on its map, unless `isNew`.
 */
export async function openAs(page: Page, person: Person, path = '/', { isNew = false } = {}) {
  const { session } = (await person.client.auth.getSession()).data;
  await page.goto('/healthz');
  const chosen = { showsEveryone: true, shown: {}, dismissed: ['looks'] };
  const stored = { 'sb-127-auth-token': session, ...(!isNew && { [`samen.choices.${person.signInId}`]: chosen }) };
  await page.evaluate((entries) => {
    for (const [key, value] of entries) localStorage.setItem(key, JSON.stringify(value));
  }, Object.entries(stored));
  await page.goto(path);
  await expect(page.getByRole('region', { name: BAR_IN_ANY_LANGUAGE })).toBeVisible();
}

/** A running share, made through the API. The direction is told from the inviter's side. */
export async function share(inviter: Person, guest: Person, terms = {}) {
  const { code } = await inviter.call('create_invitation', { duration_s: 3600, ...terms });
  const { pair_id, proposal_id } = await guest.call('redeem_invitation', { code, precision_level: 'exact' });
  await inviter.call('accept_share', { proposal_id, precision_level: 'exact' });
  return pair_id as string;
}

/** Anna and Bram share, and Anna has the given side of the invitation. */
export async function couple(server: Server, side = 'inviter', terms = {}) {
  const [anna, bram] = [await signUp(server, 'Anna'), await signUp(server, 'Bram')];
  const pair_id = await (side === 'inviter' ? share(anna, bram, terms) : share(bram, anna, terms));
  return { anna, bram, pair_id, path: `/people/${pair_id}` };
}

/** Anna has Bram's card open on the map. For a page at (10, 20), Bram is 1.1 km north of her. */
export async function looking(server: Server, page: Page, terms = {}) {
  const people = await couple(server, 'inviter', terms);
  await people.bram.call('publish_position', { lat: 10.01, lon: 20, accuracy_m: 20 });
  await openAs(page, people.anna, people.path);
  await expect(marker(page, 'Bram')).toBeVisible();
  return people;
}

/** Bram has used Anna's invitation, and she has yet to answer. */
export async function asked(server: Server, terms = {}) {
  const [anna, bram] = [await signUp(server, 'Anna'), await signUp(server, 'Bram')];
  const { code } = await anna.call('create_invitation', { duration_s: 3600, ...terms });
  const { pair_id, proposal_id } = await bram.call('redeem_invitation', { code, precision_level: 'exact' });
  return { anna, bram, code, pair_id, proposal_id, path: `/people/${pair_id}` };
}

/** The names of the database functions that any tab of this browser calls from now on, in order. */
export function recordNames(page: Page) {
  const names: string[] = [];
  page.context().on('request', (request) => names.push(...(/(?<=\/rpc\/)\w+$/.exec(request.url()) ?? [])));
  return names;
}
