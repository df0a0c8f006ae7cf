import { expect } from '@playwright/test';
import { signUp } from '../support/people.ts';
import { test } from './fixtures.ts';
import { button, fillSignUp, signIn } from './steps.ts';

test('sign-up names each problem and suggests a mistyped domain', async ({ newDevice }) => {
  const page = await newDevice();
  await page.goto('/');
  await page.getByLabel('Password').fill('short');
  await button(page, 'Create account').click();
  await expect(page.getByLabel('Your name')).toHaveAccessibleDescription('Enter your name.');
  await expect(page.getByLabel('Email address')).toHaveAccessibleDescription(/^Enter an email address/);
  await expect(page.getByLabel('Password')).toHaveAccessibleDescription('Use at least 8 characters.');

  await page.getByLabel('Email address').fill('anna@gmial.com');
  await button(page, 'Did you mean anna@gmail.com?').click();
  await expect(page.getByLabel('Email address')).toHaveValue('anna@gmail.com');
});

test('an address with capitals and spaces is the same account', async ({ server, newDevice }) => {
  const anna = await signUp(server, 'Anna');
  const page = await newDevice();
  await signIn(page, { email: `  ${anna.email.toUpperCase()} `, password: anna.password });
  await expect(page.getByText('Signed in as Anna')).toBeVisible();

  await button(page, 'Sign out').click();
  await page.getByLabel('Your name').fill('Anna');
  await page.getByLabel('Email address').fill(anna.email);
  await page.getByLabel('Password').fill('not her password');
  await button(page, 'Create account').click();
  await expect(page.getByRole('alert')).toContainText('already an account');
  await button(page, 'I have an account').click();
  await button(page, 'Sign in').click();
  await expect(page.getByRole('alert')).toHaveText('That email address and password do not match.');
});

test('a refused name is asked for again', async ({ newDevice }) => {
  const page = await newDevice();
  await page.goto('/');
  await fillSignUp(page, 'x'.repeat(61));
  await expect(page.getByRole('heading', { name: 'What should people call you?' })).toBeVisible();
  await page.getByLabel('Your name').fill('x'.repeat(61));
  await button(page, 'Save name').click();
  await expect(page.getByRole('alert')).toContainText('1 to 60');
  await page.getByLabel('Your name').fill('Zoë');
  await button(page, 'Save name').click();
  await expect(page.getByText('Signed in as Zoë')).toBeVisible();
});
