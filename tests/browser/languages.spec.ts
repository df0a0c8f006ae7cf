import { expect } from '@playwright/test';
import { test } from './fixtures.ts';
import { couple, openAs } from './scenes.ts';
import { button } from './steps.ts';

test('the browser’s language is spoken, errors included, and no other is loaded', async ({ newDevice }) => {
  const page = await newDevice({ locale: 'nl-BE' });
  const loaded: string[] = [];
  page.on('request', (request) => loaded.push(request.url()));
  await page.goto('/');
  await expect(page.locator('html')).toHaveAttribute('lang', 'nl');
  await button(page, 'Ik heb een account').click();
  await page.getByLabel('E-mailadres').fill('niemand@example.com');
  await page.getByLabel('Wachtwoord', { exact: true }).fill('verkeerd wachtwoord');
  await button(page, 'Inloggen').click();
  await expect(page.getByRole('alert')).toHaveText('Dat e-mailadres en dat wachtwoord horen niet bij elkaar.');
  expect(loaded.filter((url) => url.includes('french'))).toEqual([]);
});

test('a chosen language lasts, and becomes the language of mail', async ({ newDevice, server }) => {
  const { anna, path } = await couple(server, 'inviter', { duration_s: 2 * 86_400 });
  const page = await newDevice();
  await openAs(page, anna, '/account');
  await page.getByRole('combobox', { name: 'Language' }).selectOption('Français');
  await expect(page.getByRole('heading', { name: 'Votre compte', exact: true })).toBeVisible();
  await expect.poll(async () => (await anna.call('get_overview')).me.locale).toBe('fr');

  await page.goto(`${path}/log`);
  await page.locator('summary').click();
  await expect(page.getByText('Vous avez accepté de partager pendant 2 jours.')).toBeVisible();
  await expect(page.getByRole('heading', { name: 'Aujourd’hui' })).toBeVisible();
});
