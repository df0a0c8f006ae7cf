import { expect, type Page } from '@playwright/test';
import { LASTING } from '../db/helpers/scenes.ts';
import { type Person, signUp } from '../support/people.ts';
import type { Server } from './fixtures.ts';
import { openAs } from './scenes.ts';
import { button, marker } from './steps.ts';

export const NAMES = ['Bram', 'Cas', 'Dana', 'Eli', 'Fien', 'Gus', 'Hana', 'Ivo'];

export async function join(server: Server, anna: Person, name: string, terms: object = LASTING) {
  const person = await signUp(server, name);
  const yes = { precision_level: 'exact', lasting: 'lasting' in terms };
  const { code } = await anna.call('create_invitation', terms);
  const { pair_id, proposal_id } = await person.call('redeem_invitation', { code, ...yes });
  await anna.call('accept_share', { proposal_id, ...yes });
  const moveTo = (lat: number, lon: number) => person.call('publish_position', { lat, lon, accuracy_m: 10 });
  return { ...person, pair_id, moveTo };
}

/** Anna shares lastingly with each of the others, who stand in a row north-east of (10, 20). */
export async function family(server: Server, count: number) {
  const anna = await signUp(server, 'Anna');
  const others = [];
  for (const [index, name] of NAMES.slice(0, count).entries()) {
    const person = await join(server, anna, name);
    await person.moveTo(10.002 + index / 1000, 20.002 + index / 1000);
    others.push(person);
  }
  return { anna, others };
}

export async function openMap(page: Page, person: Person) {
  await openAs(page, person, '/', { isNew: true });
  await button(page, 'Show the map').click();
  await expect(marker(page, 'Bram')).toBeVisible();
}

/** As when the app comes back on screen. */
export async function wake(page: Page) {
  const answered = page.waitForResponse('**/rpc/get_overview');
  await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
  await answered;
}
