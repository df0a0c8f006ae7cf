import { afterAll, afterEach, expect, test } from 'vitest';
import { createDevices } from '../support/device.ts';
import { signInAgain, signUp } from '../support/people.ts';
import { startTestServer } from '../support/server.ts';
import { accountLogOf, cutOffDuring, NEW_PASSWORD, refusalOf, signInsOf } from './account-helpers.ts';

const server = await startTestServer();
const devices = createDevices(server);
afterEach(async () => {
  devices.close();
  await server.resetClock();
});
afterAll(() => server.close());

async function annOnHerPhone(options = {}) {
  const ann = await signUp(server, 'Ann');
  const phone = await devices.open(ann, options);
  const change = (current = ann.password) => phone.device.account.changePassword({ current, password: NEW_PASSWORD });
  return { ann, phone, change, account: phone.device.account };
}

async function sendingToBo(ann, phone) {
  const bo = await signUp(server, 'Bo');
  const { code } = await ann.call('create_invitation', { duration_s: 86_400 });
  const { pair_id, proposal_id } = await bo.call('redeem_invitation', { code, precision_level: 'exact' });
  await phone.device.refresh();
  await phone.device.accept(pair_id, { id: proposal_id, duration_s: 86_400 }, 'exact');
  await expect.poll(phone.sensor.isOn).toBe(true);
  phone.sensor.give({ lat: 52.37, lon: 4.89 });
  await bo.call('open_look', { pair_id });
  const seenByBo = async () => (await bo.call('read_position', { pair_id })).position;
  await expect.poll(seenByBo).toMatchObject({ lat: 52.37 });
  return { bo, seenByBo };
}

test('a change is logged and leaves one sign-in; a lost phone stops sending, and its position goes', async () => {
  const { ann, phone } = await annOnHerPhone();
  const { seenByBo } = await sendingToBo(ann, phone);
  const laptop = await devices.signIn(ann);

  await laptop.device.account.changePassword({ current: ann.password, password: NEW_PASSWORD });
  expect(await seenByBo()).toBeNull();
  await phone.until(({ signIn }) => signIn === null);
  expect(phone.sensor.isOn()).toBe(false);
  expect(await signInsOf(server, ann.email)).toEqual([laptop.snapshot().signIn.signInId]);
  expect(await accountLogOf(laptop)).toContain('password_changed');
  await expect(signInAgain(server, ann)).rejects.toMatchObject({ code: 'invalid_credentials' });
  await signInAgain(server, { ...ann, password: NEW_PASSWORD });
});

test('a wrong current password, or the same one again, changes nothing', async () => {
  const { ann, phone, change, account } = await annOnHerPhone();
  expect(await refusalOf(change('a wrong guess'))).toBe('current_password_invalid');
  const { password } = ann;
  expect(await refusalOf(account.changePassword({ current: password, password }))).toBe('same_password');
  expect(await accountLogOf(phone)).not.toContain('password_changed');
  await signInAgain(server, ann);
});

// Also guards the form in which auth.ts hands auth-js a token, for which auth-js has no public way.
test.each([-400, 400])('a device whose clock is %d days off changes the password', async (days) => {
  const { ann, change } = await annOnHerPhone({ skewMs: days * 86_400_000 });
  await change();
  await signInAgain(server, { ...ann, password: NEW_PASSWORD });
});

test('a change whose reply is lost is reported as done', async () => {
  const { ann, phone, change } = await annOnHerPhone();
  phone.network.drop('user', 'reply');
  await change();
  expect(await signInsOf(server, ann.email)).toEqual([ann.signInId]);
  await signInAgain(server, { ...ann, password: NEW_PASSWORD });
});

test('a change that never arrived is reported as failed', async () => {
  const { ann, phone, change } = await annOnHerPhone();
  phone.network.drop('user', 'request');
  expect(await refusalOf(change())).toBe('unreachable');
  await signInAgain(server, ann);
});

test('a change that cannot be checked is reported as in doubt, and trying again settles it', async () => {
  const { ann, phone, change } = await annOnHerPhone();
  cutOffDuring(phone, 'user');
  expect(await refusalOf(change())).toBe('password_in_doubt');
  phone.network.setOnline(true);
  await change();
  expect(await signInsOf(server, ann.email)).toEqual([ann.signInId]);
});

test('checking the password keeps the sign-in and its sending, and adds no other', async () => {
  const { ann, phone, account } = await annOnHerPhone();
  await sendingToBo(ann, phone);
  expect(await refusalOf(account.checkPassword('a wrong guess'))).toBe('current_password_invalid');
  await account.checkPassword(ann.password);
  expect((await accountLogOf(phone))[0]).toBe('password_checked');

  phone.network.drop('confirm_sign_in');
  expect(await refusalOf(account.checkPassword(ann.password))).toBe('unreachable');
  expect(await signInsOf(server, ann.email)).toEqual([ann.signInId]);
  await phone.device.refresh();
  expect([phone.snapshot().overview.me.sender, phone.sensor.starts()]).toEqual(['this_device', 1]);
});

test('someone who has just signed in deletes without a password, also when the reply is lost', async () => {
  const { ann, phone, account } = await annOnHerPhone();
  phone.network.drop('delete_account', 'reply');
  await account.deleteAccount();
  expect(phone.snapshot().signIn).toBeNull();
  expect(await server.sql('select from auth.users where id = $1', [ann.id])).toEqual([]);
});

test('an older sign-in needs the password to delete, and a deletion that never arrived changes nothing', async () => {
  const { ann, phone, account } = await annOnHerPhone();
  await sendingToBo(ann, phone);
  await server.sql(`update auth.sessions set created_at = now() - interval '1 day' where user_id = $1`, [ann.id]);
  await server.advanceClock(3600);
  expect(await refusalOf(account.deleteAccount())).toBe('recent_sign_in_required');
  expect(await refusalOf(account.deleteAccount('a wrong guess'))).toBe('current_password_invalid');
  await server.resetClock();

  phone.network.drop('delete_account');
  expect(await refusalOf(account.deleteAccount(ann.password))).toBe('unreachable');
  expect(await signInsOf(server, ann.email)).toEqual([ann.signInId]);
  expect((await ann.call('get_overview')).me.sender).toBe('this_device');

  await account.deleteAccount(ann.password);
  expect([phone.snapshot().signIn, phone.sensor.isOn()]).toEqual([null, false]);
  await expect(signInAgain(server, ann)).rejects.toMatchObject({ code: 'invalid_credentials' });
});

test('a deleted account leaves nothing in the browser, not even an undelivered no', async () => {
  const { ann, phone, account } = await annOnHerPhone();
  await sendingToBo(ann, phone);
  phone.network.drop('stop_all', 'request', { times: Infinity });
  phone.device.stopAll();
  await account.deleteAccount();
  expect([phone.snapshot().nos, [...phone.storage.saved.keys()]]).toEqual([[], []]);
});
