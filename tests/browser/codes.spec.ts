import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { startMailbox } from '../support/mailbox.ts';
import { connect, signInAgain, signUp } from '../support/people.ts';
import { startTestServer } from '../support/server.ts';
import { test } from './fixtures.ts';
import { bar, button } from './steps.ts';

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
  await button(page, 'Save password and sign in').click();
}

test('without mail, the code comes from the operator, and an invitation survives', async ({ server, newDevice }) => {
  const anna = await signUp(server, 'Anna');
  const { code: invitation } = await (await signUp(server, 'Bram')).call('create_invitation', { duration_s: 900 });
  const page = await newDevice();
  await openRecovery(page, anna.email, `/invite#${invitation}`);
  await expect(page.getByText('You get your code from the person who runs this server.')).toBeVisible();
  await button(page, 'Ask for a code').click();
  await expect(page.getByText('recovery-codes.txt')).toBeVisible();
  const file = join(server.settings.dataDir, 'recovery-codes.txt');
  await expect.poll(() => existsSync(file) && readFileSync(file, 'utf8')).toContain(anna.email);
  const code = new RegExp(`(\\d+)  ${anna.email}`).exec(readFileSync(file, 'utf8'))[1];

  // Reaching the operator takes a while, and the page is closed meanwhile.
  await page.goto('about:blank');
  await openRecovery(page, anna.email, `/invite#${invitation}`);
  await button(page, 'I already have a code').click();
  await recover(page, '0000000000', 'a new password');
  await expect(page.getByRole('alert')).toContainText('That code is wrong');
  // A refused password does not cost the code.
  await recover(page, `${code.slice(0, 5)} ${code.slice(5)}`, anna.password);
  await expect(page.getByRole('alert')).toContainText('the password you have now');
  await recover(page, code, 'a new password');
  await expect(button(page, 'Continue')).toBeVisible();
  await expect(page.getByRole('main')).toContainText('Bram');
  await expect(anna.call('get_overview')).rejects.toThrow('signed_out');
  await signInAgain(server, { ...anna, password: 'a new password' });
});

test.describe('with mail', () => {
  let mailbox, mailServer;
  test.beforeAll(async () => {
    mailbox = await startMailbox();
    mailServer = await startTestServer({ smtpUrl: mailbox.url });
  });
  test.afterAll(async () => {
    await mailServer.close();
    await mailbox.close();
  });

  test('a stranger who signs up with the same address meanwhile keeps no password on it', async ({ newDevice }) => {
    const page = await newDevice({ baseURL: mailServer.url });
    const owner = { name: 'Yara', email: 'yara@example.com', password: 'the real password' };
    await page.goto('/');
    await page.getByLabel('Your name').fill(owner.name);
    await page.getByLabel('Email address').fill(owner.email);
    await page.getByLabel('Password').fill(owner.password);
    await button(page, 'Create account').click();
    await mailbox.take(owner.email);
    await connect(mailServer).auth.signUp({ email: owner.email, password: 'the stranger’s password' });
    await codeField(page).fill((await mailbox.take(owner.email)).code);
    await codeField(page).press('Enter');
    await expect(bar(page)).toBeVisible();
    await signInAgain(mailServer, owner);
  });

  test('an address is confirmed by code, also after a reload, and the name is kept', async ({ newDevice }) => {
    const page = await newDevice({ baseURL: mailServer.url });
    async function submit(label) {
      await page.getByLabel('Email address').fill('zoe@example.com');
      await page.getByLabel('Password').fill('a long password');
      await button(page, label).click();
      await expect(page.getByText('mailed to zoe@example.com')).toBeVisible();
    }
    await page.goto('/');
    await page.getByLabel('Your name').fill('Zoë');
    await submit('Create account');
    await mailbox.take('zoe@example.com');

    await page.reload();
    await button(page, 'I have an account').click();
    await submit('Sign in');
    await button(page, 'Ask for a new code').click();
    await codeField(page).fill((await mailbox.take('zoe@example.com')).code);
    await button(page, 'Confirm').click();
    await expect(page.getByText('Signed in as Zoë')).toBeVisible();
  });

  test('a forgotten password is replaced with a mailed code', async ({ newDevice }) => {
    const anna = { name: 'Anna', email: 'anna@example.com', password: 'a forgotten one' };
    const client = connect(mailServer);
    await client.auth.signUp({ email: anna.email, password: anna.password });
    await client.auth.verifyOtp({ email: anna.email, token: (await mailbox.take(anna.email)).code, type: 'signup' });
    await client.rpc('set_profile', { display_name: anna.name });

    const page = await newDevice({ baseURL: mailServer.url });
    await openRecovery(page, anna.email);
    await button(page, 'Ask for a code').click();
    await expect(page.getByText('a code is on its way')).toBeVisible();
    await recover(page, (await mailbox.take(anna.email)).code, 'a new password');
    await expect(bar(page)).toBeVisible();
    await signInAgain(mailServer, { ...anna, password: 'a new password' });
  });
});
