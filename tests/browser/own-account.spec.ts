import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { signInAgain, signUp } from '../support/people.ts';
import { test } from './fixtures.ts';
import { askedByBram, at, button, sharingWithBram, signIn } from './steps.ts';

test('a new name reaches the partner, and is in the download', async ({ server, newDevice }) => {
  const page = await newDevice();
  const { anna, bram } = await askedByBram(server, page);
  await page.goto('/');
  await page.getByRole('link', { name: 'Your account' }).waitFor();
  await page.getByRole('link', { name: 'Your account' }).click();
  await page.getByLabel('Your name').fill(' Zoë ');
  await button(page, 'Save name').click();
  await expect(page.getByText('Your name is saved.')).toBeVisible();
  expect((await bram.call('get_overview')).pairs[0].partner.display_name).toBe('Zoë');

  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Download my data').click()]);
  expect(download.suggestedFilename()).toMatch(/^samen-my-data-[\d-]{10}\.json$/);
  expect(JSON.parse(readFileSync(await download.path(), 'utf8'))).toMatchObject({
    account: { email: anna.email },
    profile: { display_name: 'Zoë' },
    pairs: [{ partner: { display_name: 'Bram' } }],
  });
});

test('deleting asks an older sign-in for the password; the partner keeps the log without the name', async ({
  server,
  newDevice,
}) => {
  const page = await newDevice(at(52.37, 4.89));
  const { anna, bram, pair_id } = await sharingWithBram(server, page);
  await server.sql(`update auth.sessions set created_at = now() - interval '1 day' where user_id = $1`, [anna.id]);
  await page.goto('/account');
  await button(page, 'Delete my account').click();
  await button(page, 'Yes, delete').click();
  const password = page.getByLabel('Password', { exact: true }).and(page.locator('input'));
  await password.fill('a wrong guess');
  await button(page, 'Yes, delete').click();
  await expect(page.getByText('That is not your current password.')).toBeVisible();

  // A deletion that gets lost on the way leaves this device the sender, and no extra sign-in.
  const signIns = await anna.call('list_sign_ins');
  await page.route('**/rpc/delete_account', (route) => route.abort(), { times: 1 });
  await password.fill(anna.password);
  await button(page, 'Yes, delete').click();
  await expect(page.getByText('Check your connection and try again.')).toBeVisible();
  expect(await anna.call('list_sign_ins')).toEqual(signIns);

  await button(page, 'Yes, delete').click();
  await expect(page.getByRole('heading', { name: 'Your account is deleted' })).toBeVisible();
  await expect(signInAgain(server, anna)).rejects.toMatchObject({ code: 'invalid_credentials' });
  await button(page, 'Go to the start').click();
  await expect(button(page, 'Create account')).toBeVisible();

  await signIn(page, bram, `/people/${pair_id}/log`);
  await expect(page.getByRole('main')).toContainText(/A deleted account agreed to share/i);
  await expect(page.locator('body')).not.toContainText('Anna');
});

test('someone who has just signed in deletes without typing the password again', async ({ server, newDevice }) => {
  const page = await newDevice();
  const anna = await signUp(server, 'Anna');
  await signIn(page, anna, '/account');
  await button(page, 'Delete my account').click();
  await button(page, 'Yes, delete').click();
  await expect(page.getByRole('heading', { name: 'Your account is deleted' })).toBeVisible();
  expect(await server.sql('select from auth.users where id = $1', [anna.id])).toEqual([]);
});
