import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { test } from './fixtures.ts';
import { couple, openAs } from './scenes.ts';
import { button } from './steps.ts';

test('a new name reaches the partner and the download; a deletion takes it out of their log', async ({
  server,
  newDevice,
}) => {
  const page = await newDevice();
  const { anna, bram, path } = await couple(server);
  await openAs(page, anna, '/account');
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

  await server.sql(`update auth.sessions set created_at = now() - interval '1 day' where user_id = $1`, [anna.id]);
  await button(page, 'Delete my account').click();
  await button(page, 'Yes, delete').click();
  const password = page.getByLabel('Password', { exact: true }).and(page.locator('input'));
  await password.fill('a wrong guess');
  await password.press('Enter');
  await expect(page.getByText('That is not your current password.')).toBeVisible();
  await password.fill(anna.password);
  await password.press('Enter');
  await expect(page.getByRole('heading', { name: 'Your account is deleted' })).toBeVisible();
  await button(page, 'Go to the start').click();
  await expect(button(page, 'Create account')).toBeVisible();

  await openAs(page, bram, `${path}/log`);
  await page.locator('summary').click();
  await expect(page.getByRole('main')).toContainText(/A deleted account agreed to share/i);
  await expect(page.locator('body')).not.toContainText(/Anna|Zoë/);
});
