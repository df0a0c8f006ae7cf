import { expect } from '@playwright/test';
import { signUp } from '../support/people.ts';
import { test } from './fixtures.ts';
import { bar, button, fillSignUp, goBack, signOut } from './steps.ts';

const typedIn = (page, labels) => Promise.all(labels.map((label) => page.getByLabel(label).inputValue()));

async function visitHelp(page) {
  await page.getByRole('link', { name: 'Help and privacy' }).click();
  await expect(page).toHaveURL('/help');
  await goBack(page);
}

test('sign-up names each problem, and loses nothing typed', async ({ server, newDevice }) => {
  const anna = await signUp(server, 'Anna');
  const page = await newDevice();
  const [name, email, password] = ['Your name', 'Email address', 'Password'].map((label) => page.getByLabel(label));
  await page.goto('/');
  await password.fill('short');
  await button(page, 'Create account').click();
  await expect(name).toHaveAccessibleDescription('Enter your name.');
  await expect(email).toHaveAccessibleDescription(/^Enter an email address/);
  await expect(password).toHaveAccessibleDescription('Use at least 8 characters.');

  await email.fill('jörg@gmial.com');
  await button(page, 'Did you mean jörg@gmail.com?').click();
  await name.fill('x'.repeat(61));
  await password.fill('not her password');
  await password.press('Enter');
  await expect(name).toHaveAccessibleDescription('Use at most 60 characters.');
  await visitHelp(page);
  await page.getByRole('combobox', { name: 'Language' }).selectOption('Nederlands');
  await page.getByRole('combobox', { name: 'Taal' }).selectOption('English');
  expect(await typedIn(page, ['Your name', 'Email address', 'Password'])).toEqual([
    'x'.repeat(61),
    'jörg@gmail.com',
    'not her password',
  ]);

  await name.fill('Anna');
  await email.fill(`  ${anna.email.toUpperCase()} `);
  await password.press('Enter');
  await expect(page.getByRole('alert')).toContainText('already an account');
  await button(page, 'I have an account').click();
  await password.press('Enter');
  await expect(page.getByRole('alert')).toHaveText('That email address and password do not match.');
  await password.fill(anna.password);
  await password.press('Enter');

  await expect(bar(page)).toBeVisible();
  await signOut(page);
  await expect(button(page, 'Create account')).toBeVisible();
  expect(await typedIn(page, ['Your name', 'Email address', 'Password'])).toEqual(['', '', '']);
});

test('a name that only the server refuses is asked for again, as typed', async ({ newDevice }) => {
  const page = await newDevice();
  const backwards = 'Zo\u202Eë';
  await page.goto('/');
  await fillSignUp(page, backwards);
  await expect(page.getByRole('heading', { name: 'What should people call you?' })).toBeVisible();
  await expect(page.getByLabel('Your name')).toHaveValue(backwards);
  await page.getByLabel('Your name').press('Enter');
  await expect(page.getByRole('alert')).toContainText('1 to 60');
  await page.getByLabel('Your name').fill('Zoë');
  await page.getByLabel('Your name').press('Enter');
  await expect(bar(page)).toBeVisible();

  // Help keeps a half-filled form. Any other screen drops it, so that no password waits there.
  await page.goto('/account');
  await page.getByLabel('Current password').fill('half a pass');
  await visitHelp(page);
  expect(await typedIn(page, ['Your name', 'Current password'])).toEqual(['Zoë', 'half a pass']);
  await goBack(page);
  await expect(page).toHaveURL('/');
  await page.goBack();
  await expect(page.getByLabel('Current password')).toHaveValue('');
});
