// The first release's screens and calls. Not shared with the other tests, whose steps follow today's app.
import { expect, type Page } from '@playwright/test';
import type { Person } from '../support/people.ts';

export const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
export const bar = (page: Page) => page.getByRole('region', { name: 'Who can see you now' });

export async function createAccount(page: Page, name: string) {
  await page.getByLabel('Your name').fill(name);
  await page.getByLabel('Email address').fill(`${name}@example.com`);
  await page.getByLabel('Password').fill('correct horse battery');
  await button(page, 'Create account').click();
}

export async function sayYes(page: Page) {
  await button(page, 'Continue').click();
  await button(page, 'Yes').click();
}

/** Anna signs up on this page, and shares from it with Bram, who acts through the API. */
export async function shareWith(page: Page, bram: Person) {
  const { code } = await bram.call('create_invitation', { duration_s: 3600 });
  await page.goto(`/invite#${code}`);
  await createAccount(page, 'Anna');
  await sayYes(page);
  await expect(page.getByRole('list', { name: 'Connecting' })).toBeVisible();
  const [{ id, proposal }] = (await bram.call('get_overview')).pairs;
  await bram.call('accept_share', { proposal_id: proposal.id, precision_level: 'exact' });
  return id as string;
}
