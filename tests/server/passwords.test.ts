import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { connect, signInAgain, signUp } from '../support/people.ts';
import { startTestServer } from '../support/server.ts';

const server = await startTestServer();
afterAll(() => server.close());
const codeFile = join(server.settings.dataDir, 'recovery-codes.txt');

async function codeFromOperator({ email }) {
  expect((await connect(server).auth.resetPasswordForEmail(email)).error).toBeNull();
  await expect.poll(() => existsSync(codeFile) && readFileSync(codeFile, 'utf8')).toContain(email);
  return new RegExp(`(\\d+)  ${email}`).exec(readFileSync(codeFile, 'utf8'))[1];
}

test('an address with capitals or spaces around it is the same account', async () => {
  const anna = await signUp(server, 'Anna');
  const typed = `  ${anna.email.toUpperCase()} `;
  expect((await signInAgain(server, { ...anna, email: typed })).id).toBe(anna.id);
  const again = await connect(server).auth.signUp({ email: typed, password: 'another password' });
  expect(again.error.code).toBe('user_already_exists');
});

test.each([
  ['seven characters', '1234567', 'weak_password'],
  ['more than 72 bytes', 'é'.repeat(37), 'validation_failed'],
])('a password of %s is refused', async (_name, password, code) => {
  expect((await connect(server).auth.signUp({ email: 'short@example.com', password })).error.code).toBe(code);
});

test('a password change needs the current password, and ends the other sign-ins', async () => {
  const phone = await signUp(server, 'Anna');
  const laptop = await signInAgain(server, phone);
  const change = async (current_password) =>
    (await laptop.client.auth.updateUser({ password: 'a new password', current_password })).error;

  expect((await change(undefined)).code).toBe('current_password_required');
  expect((await change('a wrong guess')).code).toBe('current_password_invalid');
  await phone.call('get_overview');

  expect(await change(phone.password)).toBeNull();
  await expect(phone.call('get_overview')).rejects.toThrow('signed_out');
  expect((await phone.client.auth.refreshSession()).error).not.toBeNull();
  await laptop.call('get_overview');
  await expect(signInAgain(server, phone)).rejects.toMatchObject({ code: 'invalid_credentials' });
  await signInAgain(server, { ...phone, password: 'a new password' });
});

test('an address cannot be changed, which would get round the current password', async () => {
  const anna = await signUp(server, 'Anna');
  expect((await anna.client.auth.updateUser({ email: 'thief@example.com' })).error.status).toBe(400);
});

test('without mail, the operator finds the recovery code in a private file; it sets one new password, once', async () => {
  const anna = await signUp(server, 'Anna');
  const token = await codeFromOperator(anna);
  expect(token).toHaveLength(10);
  expect(statSync(codeFile).mode & 0o777).toBe(0o600);

  const { auth } = connect(server);
  const spaced = `${token.slice(0, 5)} ${token.slice(5)}`;
  expect((await auth.verifyOtp({ email: anna.email, token: spaced, type: 'recovery' })).error).toBeNull();
  expect((await auth.updateUser({ password: 'a new password' })).error).toBeNull();
  expect((await auth.updateUser({ password: 'a third password' })).error.code).toBe('current_password_required');
  expect((await connect(server).auth.verifyOtp({ email: anna.email, token, type: 'recovery' })).error).not.toBeNull();
  await expect(anna.call('get_overview')).rejects.toThrow('signed_out');
  expect(await server.sql('select from auth.sessions where user_id = $1', [anna.id])).toHaveLength(1);
  await signInAgain(server, { ...anna, password: 'a new password' });
});

test('after a recovery code, a refused password can be corrected, and a wrong current one is still wrong', async () => {
  const anna = await signUp(server, 'Anna');
  const { auth } = connect(server);
  await auth.verifyOtp({ email: anna.email, token: await codeFromOperator(anna), type: 'recovery' });
  expect((await auth.updateUser({ password: 'short' })).error.code).toBe('weak_password');
  const guessed = await auth.updateUser({ password: 'a new password', current_password: 'a wrong guess' });
  expect(guessed.error.code).toBe('current_password_invalid');
  expect((await auth.updateUser({ password: 'a new password' })).error).toBeNull();
});

test('asking for a code does not tell whether an address has an account', async () => {
  expect((await connect(server).auth.resetPasswordForEmail('nobody@example.com')).error).toBeNull();
});

test('after ten wrong codes even the right one waits', async () => {
  const anna = await signUp(server, 'Anna');
  const token = await codeFromOperator(anna);
  const tryCode = async (code) =>
    (await connect(server).auth.verifyOtp({ email: anna.email, token: code, type: 'recovery' })).error;
  for (let guess = 0; guess < 10; guess++) expect((await tryCode(String(guess).repeat(10))).status).toBe(403);
  expect((await tryCode(token)).status).toBe(429);
});

test('after ten wrong passwords the account waits, but its sign-ins can still stop and change the password', async () => {
  const anna = await signUp(server, 'Anna');
  for (let guess = 0; guess < 10; guess++) {
    await expect(signInAgain(server, { ...anna, password: `guess ${guess}` })).rejects.toMatchObject({ status: 400 });
  }
  await expect(signInAgain(server, anna)).rejects.toMatchObject({ status: 429 });
  await anna.call('stop_everything');
  expect(
    (await anna.client.auth.updateUser({ password: 'a new password', current_password: anna.password })).error,
  ).toBeNull();
});
