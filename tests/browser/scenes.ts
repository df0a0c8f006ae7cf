import { expect, type Page } from '@playwright/test';
import { type Person, signUp } from '../support/people.ts';
import type { Server } from './fixtures.ts';
import { bar } from './steps.ts';

export const prompts = (page: Page) => page.getByRole('list', { name: 'Requests and reminders' });
export const senderSheet = (page: Page) => page.getByRole('region', { name: 'Send from this device?' });

/** Opens the app as the very sign-in that `person` calls the API with, so that the page is its sender too. */
export async function openAs(page: Page, person: Person, path = '/') {
  const { session } = (await person.client.auth.getSession()).data;
  await page.goto('/healthz');
  await page.evaluate(`localStorage.setItem('sb-127-auth-token', ${JSON.stringify(JSON.stringify(session))})`);
  await page.goto(path);
  await expect(bar(page)).toBeVisible();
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

/** The partner's position as `viewer` gets it, or the key of the refusal. */
export async function seenBy(viewer: Person, pair_id: string) {
  try {
    await viewer.call('open_look', { pair_id });
    return (await viewer.call('read_position', { pair_id })).position;
  } catch (error) {
    return (error as Error).message;
  }
}

/** The names of the database functions that any tab of this browser calls from now on, in order. */
export function recordNames(page: Page) {
  const names: string[] = [];
  page.context().on('request', (request) => names.push(...(/(?<=\/rpc\/)\w+$/.exec(request.url()) ?? [])));
  return names;
}
