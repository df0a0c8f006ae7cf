import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { startMailbox } from '../support/mailbox.ts';
import { signInAgain, signUp } from '../support/people.ts';
import { startTestServer } from '../support/server.ts';
import { test } from './fixtures.ts';
import { bar, button, signOut } from './steps.ts';

const codeField = (page) => page.getByLabel('Code', { exact: true });

async function openRecovery(page, email, path = '/') {
  await page.goto(path);
  await button(page, 'I have an account').click();
  await page.getByLabel('Email address').fill(email);
  await button(page, 'I forgot my password').click();
}

async function recover(page, code, password) {
  await codeField(page).fill(code);
  await page.getByRole('textbox', { name: 'New password' }).fill(password);
  await page.keyboard.press('Enter');
}

test('without mail, the code comes from the operator, and an invitation survives', async ({ server, newDevice }) => {
  const anna = await signUp(server, 'Anna');
  const { code: invitation } = await (await signUp(server, 'Bram')).call('create_invitation', { duration_s: 900 });
  let page = await newDevice();
  await openRecovery(page, anna.email, `/invite#${invitation}`);
  await expect(page.getByText('You get your code from the person who runs this server.')).toBeVisible();
  await button(page, 'Ask for a code').click();
  await expect(page.getByText('recovery-codes.txt')).toBeVisible();
  const file = join(server.settings.dataDir, 'recovery-codes.txt');
  await expect.poll(() => existsSync(file) && readFileSync(file, 'utf8')).toContain(anna.email);
  const code = new RegExp(`(\\d+)  ${anna.email}`).exec(readFileSync(file, 'utf8'))[1];

  // Reaching the operator takes a while, and the page is closed meanwhile.
  await page.close();
  page = await page.context().newPage();
  await openRecovery(page, anna.email, `/invite#${invitation}`);
  await button(page, 'I already have a code').click();
  await recover(page, '0000000000', 'a new password');
  await expect(page.getByRole('alert')).toContainText('That code is wrong');
  // A refused password does not cost the code.
  await recover(page, `${code.slice(0, 5)} ${code.slice(5)}`, anna.password);
  await expect(page.getByRole('alert')).toContainText('the password you have now');
  await recover(page, code, 'a new password');
  await expect(button(page, 'Yes')).toBeVisible();
  await expect(page.getByRole('main')).toContainText('Bram');
  await expect(anna.call('get_overview')).rejects.toThrow('signed_out');
  await signInAgain(server, { ...anna, password: 'a new password' });
});

test('with mail, a code step outlasts a reload, and an address in use has a way in', async ({ newDevice }) => {
  const mailbox = await startMailbox();
  const server = await startTestServer({ smtpUrl: mailbox.url });
  const zoe = { email: 'zoe@example.com', password: 'a long password' };
  const page = await newDevice({ baseURL: server.url, viewport: { width: 360, height: 640 } });
  async function createAccount(name) {
    await page.getByLabel('Your name').fill(name);
    await page.getByLabel('Email address').fill(zoe.email);
    await page.getByLabel('Password').fill(zoe.password);
    await page.keyboard.press('Enter');
    await expect(page.getByText('If zoe@example.com is new here, a code is on its way.')).toBeVisible();
  }

  try {
    await page.goto('/');
    await createAccount('Zoë');
    await mailbox.take(zoe.email);
    await button(page, 'Back').click();
    await expect(page.getByLabel('Your name')).toHaveValue('Zoë');
    await button(page, 'I have an account').click();
    await page.getByLabel('Password').press('Enter');
    await expect(page.getByText('zoe@example.com is not confirmed yet.')).toBeVisible();

    await page.reload();
    await button(page, 'Ask for a new code').click();
    await codeField(page).fill((await mailbox.take(zoe.email)).code);
    expect(await page.evaluate('JSON.stringify([localStorage, sessionStorage])')).not.toContain(zoe.password);
    await page.getByLabel('Password').fill(zoe.password);
    await page.keyboard.press('Enter');
    await expect(bar(page)).toBeVisible();
    expect((await (await signInAgain(server, zoe)).call('get_overview')).me.display_name).toBe('Zoë');

    await signOut(page);
    await createAccount('Zoë again');
    await expect(page.getByText('An address that already has an account gets no code.')).toBeVisible();
    await button(page, 'Sign in instead').click();
    await button(page, 'I forgot my password').click();
    await button(page, 'Ask for a code').click();
    await expect(page.getByText('If zoe@example.com has an account, a code is on its way.')).toBeVisible();
    await page.reload();
    await expect(codeField(page)).toBeInViewport();
    await recover(page, (await mailbox.take(zoe.email)).code, 'a new password');
    await expect(bar(page)).toBeVisible();
    await signInAgain(server, { ...zoe, password: 'a new password' });
    await page.close();
  } finally {
    await server.close();
    await mailbox.close();
  }
});
