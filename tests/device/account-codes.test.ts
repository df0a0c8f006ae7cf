import { randomUUID } from 'node:crypto';
import { afterAll, afterEach, describe, expect, test } from 'vitest';
import { createDevices } from '../support/device.ts';
import { startMailbox } from '../support/mailbox.ts';
import { connect, signInAgain } from '../support/people.ts';
import { startTestServer } from '../support/server.ts';
import { accountLogOf, cutOffDuring, NEW_PASSWORD, refusalOf, signInLinesOn, signInsOf } from './account-helpers.ts';

const mailbox = await startMailbox();
const server = await startTestServer({ smtpUrl: mailbox.url });
const devices = createDevices(server);
afterEach(devices.close);
afterAll(async () => {
  await server.close();
  await mailbox.close();
});

const nameOn = (tab) => tab.until(({ overview }) => overview?.me?.display_name);

async function expectOnlySignIn(tab, email) {
  expect(await signInsOf(server, email)).toEqual([tab.snapshot().signIn.signInId]);
}

async function awaitingConfirmation(email = `${randomUUID()}@example.com`) {
  const ann = { name: 'Ann', email, password: 'her first password' };
  const phone = await devices.openEmpty();
  const { account } = phone.device;
  expect(await account.signUp(ann)).toBe('code_needed');
  const { code } = await mailbox.take(email);
  return { ann, phone, account, confirm: (typed = {}) => account.confirmAddress({ ...ann, code, ...typed }) };
}

async function awaitingRecovery() {
  const { ann, phone, confirm } = await awaitingConfirmation();
  await confirm();
  const laptop = await devices.openEmpty();
  const { account } = laptop.device;
  await account.askRecoveryCode(ann.email);
  const { code } = await mailbox.take(ann.email);
  const recover = (typed = {}) => account.recover({ email: ann.email, code, password: NEW_PASSWORD, ...typed });
  return { ann, phone, laptop, account, recover };
}

describe('confirming an address', () => {
  test('leaves one sign-in, which cannot change the password with a wrong current one', async () => {
    const { ann, phone, account, confirm } = await awaitingConfirmation();
    expect(await refusalOf(account.signIn(ann))).toBe('email_not_confirmed');
    expect(await refusalOf(confirm({ code: '0000000000' }))).toBe('otp_expired');
    expect(await confirm()).toBe('signed_in');
    expect(await nameOn(phone)).toBe('Ann');
    await expectOnlySignIn(phone, ann.email);
    expect(await accountLogOf(phone)).not.toContain('password_changed');
    expect(await signInLinesOn(phone)).toHaveLength(1);

    const change = account.changePassword({ current: 'a wrong guess', password: NEW_PASSWORD });
    expect(await refusalOf(change)).toBe('current_password_invalid');
  });

  test('takes the password away from a stranger who signed up with the same address meanwhile', async () => {
    const { ann, confirm } = await awaitingConfirmation();
    const stranger = { ...ann, password: 'the stranger’s password' };
    await connect(server).auth.signUp(stranger);
    await confirm({ code: (await mailbox.take(ann.email)).code });
    await signInAgain(server, ann);
    await expect(signInAgain(server, stranger)).rejects.toMatchObject({ code: 'invalid_credentials' });
  });

  test.each(['verify', 'user', 'token'])('can be tried again when the signal goes during %s', async (step) => {
    const { ann, phone, confirm } = await awaitingConfirmation();
    cutOffDuring(phone, step);
    expect(await refusalOf(confirm())).not.toBe('not refused');
    phone.network.setOnline(true);
    expect(await confirm()).toBe('signed_in');
    expect(await nameOn(phone)).toBe('Ann');
    await expectOnlySignIn(phone, ann.email);
  });

  test('is asked for an address in use too, whose account stays as it is', async () => {
    const { ann, phone, confirm } = await awaitingConfirmation();
    await confirm();
    const { account } = (await devices.openEmpty()).device;
    expect(await account.signUp({ ...ann, name: 'Other', password: NEW_PASSWORD })).toBe('code_needed');
    await account.resendConfirmation(ann.email);
    await expectOnlySignIn(phone, ann.email);
    await account.signIn(ann);
  });

  test('is asked for when only the reply to the sign-up was lost', async () => {
    const phone = await devices.openEmpty();
    phone.network.drop('signup', 'reply');
    const login = { name: 'Ann', email: `${randomUUID()}@example.com`, password: NEW_PASSWORD };
    expect(await phone.device.account.signUp(login)).toBe('code_needed');
  });

  test('works for jörg@example.org', async () => {
    const { confirm } = await awaitingConfirmation('jörg@example.org');
    expect(await confirm()).toBe('signed_in');
  });
});

describe('recovering a password', () => {
  test('is logged, and leaves one ordinary sign-in', async () => {
    const { ann, phone, laptop, account, recover } = await awaitingRecovery();
    await recover();
    await expectOnlySignIn(laptop, ann.email);
    expect(await accountLogOf(laptop)).toContain('password_changed');
    // The phone's, and this one.
    expect(await signInLinesOn(laptop)).toHaveLength(2);
    await phone.device.refresh();
    expect(phone.snapshot().signIn).toBeNull();

    const change = account.changePassword({ current: '', password: 'yet another one' });
    expect(await refusalOf(change)).toBe('current_password_required');
  });

  test('reports a refused password as refused, which costs neither the code nor the old password', async () => {
    const { ann, laptop, recover } = await awaitingRecovery();
    expect(await refusalOf(recover({ code: '0000000000' }))).toBe('otp_expired');
    expect(await refusalOf(recover({ password: 'short' }))).toBe('weak_password');
    expect(await refusalOf(recover({ password: ann.password }))).toBe('same_password');
    expect(laptop.snapshot().signIn).toBeNull();
    await signInAgain(server, ann);
    await recover();
    await expectOnlySignIn(laptop, ann.email);
  });

  test('ends what the code has opened when the person walks away', async () => {
    const { ann, phone, account, recover } = await awaitingRecovery();
    expect(await refusalOf(recover({ password: 'short' }))).toBe('weak_password');
    await account.dropCode();
    await expectOnlySignIn(phone, ann.email);
  });

  test('is done when only the reply is lost', async () => {
    const { ann, laptop, recover } = await awaitingRecovery();
    laptop.network.drop('user', 'reply');
    await recover();
    await expectOnlySignIn(laptop, ann.email);
  });

  test('has failed when the request is lost, and the code still works', async () => {
    const { ann, laptop, recover } = await awaitingRecovery();
    laptop.network.drop('user', 'request');
    expect(await refusalOf(recover())).toBe('unreachable');
    await signInAgain(server, ann);
    await recover();
    await expectOnlySignIn(laptop, ann.email);
  });

  test.each([
    ['user', 'password_in_doubt', NEW_PASSWORD],
    ['user', 'password_in_doubt', 'on second thoughts'],
    ['token', 'password_saved', NEW_PASSWORD],
    ['token', 'password_saved', 'on second thoughts'],
  ])('without a signal from %s on, says %s; then "%s" is saved', async (step, key, password) => {
    const { ann, laptop, recover } = await awaitingRecovery();
    cutOffDuring(laptop, step);
    expect(await refusalOf(recover())).toBe(key);
    laptop.network.setOnline(true);
    await recover({ password });
    await expectOnlySignIn(laptop, ann.email);
    await signInAgain(server, { ...ann, password });
  });
});
