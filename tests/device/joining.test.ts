import { randomUUID } from 'node:crypto';
import { afterAll, afterEach, describe, expect, test } from 'vitest';
import { needsAccount } from '../../web/src/device/joining.ts';
import { createDevices } from '../support/device.ts';
import { startMailbox } from '../support/mailbox.ts';
import { signUp } from '../support/people.ts';
import { startTestServer } from '../support/server.ts';
import { accountLogOf, NEW_PASSWORD, refusalOf, signInLinesOn, signInsOf } from './account-helpers.ts';

const DAY_S = 86_400;
const server = await startTestServer();
const mailbox = await startMailbox();
const mailing = await startTestServer({ smtpUrl: mailbox.url });
const [devices, mailingDevices] = [createDevices(server), createDevices(mailing)];
afterEach(async () => {
  devices.close();
  mailingDevices.close();
  await server.resetClock();
});
afterAll(() => Promise.all([server.close(), mailing.close(), mailbox.close()]));

const newLogin = () => ({ email: `${randomUUID()}@example.com`, password: NEW_PASSWORD });
const countAccounts = async (on = server) => (await on.sql('select from auth.users')).length;

async function inviter(on) {
  if (on === server) return signUp(server, 'Anna');
  const [{ device }, login] = [await mailingDevices.openEmpty(), newLogin()];
  await device.account.signUp({ ...login, name: 'Anna' });
  await device.account.confirmAddress({ ...login, name: 'Anna', code: (await mailbox.take(login.email)).code });
  return { call: (name, args = {}) => device.call(name, args) };
}

async function invited(terms = {}, on = server) {
  const anna = await inviter(on);
  const { code } = await anna.call('create_invitation', { duration_s: 3600, ...terms });
  const phone = await (on === server ? devices : mailingDevices).openEmpty();
  const shown = { duration_s: 3600, ...terms };
  const sayYes = (more = {}) =>
    phone.device.joining.sayYes({ code, terms: shown, name: 'Bram', precision: 'approximate', ...more });
  const annasPairs = async () => (await anna.call('get_overview')).pairs;
  return { anna, code, phone, sayYes, annasPairs, accountsBefore: await countAccounts(on) };
}

async function sharingGuest(on = server) {
  const scene = await invited({}, on);
  const { pairId } = await scene.sayYes();
  const [{ proposal }] = await scene.annasPairs();
  await scene.anna.call('accept_share', { proposal_id: proposal.id, precision_level: 'exact' });
  await scene.phone.device.refresh();
  const askForLonger = () => scene.phone.device.propose(pairId, { duration_s: 2 * DAY_S, direction: 'both' }, 'exact');
  const untilOffered = () => scene.phone.until(({ keeping }) => keeping.isOffered);
  return { ...scene, pairId, askForLonger, untilOffered };
}

describe('a newcomer', () => {
  test('who looks and says no leaves nothing', async () => {
    const { code, phone, accountsBefore } = await invited();
    expect(await phone.device.joining.peek(code)).toMatchObject({ inviter_name: 'Anna', duration_s: 3600 });
    expect(await refusalOf(phone.device.joining.peek('0'.repeat(32)))).toBe('not_found');
    expect(phone.device.joining.sayNo(code)).toBe(false);
    expect(phone.network.sent().map(({ name }) => name)).toEqual(['config.json', 'peek_invitation', 'peek_invitation']);
    expect(await countAccounts()).toBe(accountsBefore);
  });

  test('who taps yes twice becomes one guest, with one yes', async () => {
    const { code, phone, sayYes, annasPairs, accountsBefore } = await invited({ seats: 2 });
    const [first, second] = await Promise.all([sayYes(), sayYes()]);
    expect(second).toEqual(first);
    expect(await countAccounts()).toBe(accountsBefore + 1);
    expect(phone.snapshot().overview.me).toMatchObject({ guest: true, display_name: 'Bram', sender: 'this_device' });
    expect(await annasPairs()).toMatchObject([{ id: first.pairId, proposal: { maker_precision: 'approximate' } }]);
    expect(phone.device.joining.draft(code)).toBeNull();
  });

  test.each(['signup', 'set_profile'])(
    'whose no comes during %s is deleted again, and the link lives',
    async (step) => {
      const { code, phone, sayYes, annasPairs, accountsBefore } = await invited();
      const slow = phone.network.hold(step, 'reply');
      const yes = sayYes();
      await slow.reached;
      expect(phone.device.joining.sayNo(code)).toBe(false);
      await slow.release();
      expect(await yes).toBe('called_off');
      expect([await annasPairs(), await countAccounts(), phone.snapshot().signIn]).toEqual([[], accountsBefore, null]);
      expect(await sayYes()).toHaveProperty('pairId');
    },
  );

  test.each(['request', 'reply'])('whose no passes the %s of the redeem leaves no yes', async (leg) => {
    const { code, phone, sayYes, annasPairs } = await invited();
    const slow = phone.network.hold('redeem_invitation', leg);
    const yes = sayYes();
    await slow.reached;
    expect(phone.device.joining.sayNo(code)).toBe(true);
    await phone.until(({ nos }) => nos.length === 0);
    await slow.release();
    expect(await yes).toBe('called_off');
    expect((await annasPairs()).filter(({ proposal }) => proposal)).toEqual([]);
  });

  test.each([
    ['set_profile', 'request'],
    ['redeem_invitation', 'request'],
    ['redeem_invitation', 'reply'],
  ])('who loses the %s %s goes on as the same guest', async (step, leg) => {
    const { code, phone, sayYes, annasPairs, accountsBefore } = await invited();
    phone.network.drop(step, leg);
    expect(await refusalOf(sayYes())).toBe('unreachable');
    expect(devices.openBeside(phone).device.joining.draft(code)).toMatchObject({ precision: 'approximate' });
    await sayYes();
    expect(await annasPairs()).toMatchObject([{ partner: { display_name: 'Bram' }, proposal: { by_me: false } }]);
    expect(await countAccounts()).toBe(accountsBefore + 1);
  });

  test('whose guest was made without a reply is told to wait for the seat, and then gets it', async () => {
    const { phone, sayYes, accountsBefore } = await invited();
    phone.network.drop('signup', 'reply');
    expect(await refusalOf(sayYes())).toBe('unreachable');
    expect(await refusalOf(sayYes())).toBe('seat_held');
    await devices.pass(120_000);
    await sayYes();
    expect(await countAccounts()).toBe(accountsBefore + 1);
  });

  test.each([{ duration_s: DAY_S }, { duration_s: DAY_S + 1 }, { duration_s: 3600, lasting: true }])(
    'is asked for an address for %j exactly if the database wants one',
    async (terms) => {
      const { phone, sayYes } = await invited(terms);
      const isOffered = phone.until(({ keeping, overview }) => keeping.isOffered || overview?.pairs.length);
      const yes = refusalOf(sayYes());
      await isOffered;
      phone.device.keeping.dismiss();
      expect(await yes).toBe(needsAccount(terms) ? 'called_off' : 'not refused');
    },
  );

  test('says a lasting yes with a mailed code, across a reload', async () => {
    const { code, phone, sayYes, annasPairs } = await invited({ lasting: true }, mailing);
    const login = newLogin();
    expect(await sayYes({ login })).toBe('code_needed');
    phone.reload();
    await phone.until(({ config }) => config);
    expect(phone.device.joining.draft(code)).toEqual({
      code,
      name: 'Bram',
      precision: 'approximate',
      mailedTo: login.email,
    });
    expect(await annasPairs()).toEqual([]);
    await sayYes({ login: { ...login, mailedCode: (await mailbox.take(login.email)).code } });
    expect(await annasPairs()).toMatchObject([{ partner: { guest: false }, proposal: { lasting: true } }]);
  });
});

describe('a guest', () => {
  test('keeps the account, its share and its sign-in, and what waited goes on', async () => {
    const { phone, annasPairs, askForLonger, untilOffered } = await sharingGuest();
    const [login, before] = [newLogin(), phone.snapshot().signIn];
    const waiting = [askForLonger(), phone.device.invite({ duration_s: 900, direction: 'both' })];
    await untilOffered();
    expect(await phone.device.keeping.keep(login)).toBe('kept');
    await Promise.all(waiting);
    expect(phone.snapshot()).toMatchObject({
      signIn: { ...before, email: login.email },
      keeping: { isOffered: false, unfinished: null },
      overview: { me: { guest: false, sender: 'this_device' }, invitations: [{}] },
    });
    expect(await annasPairs()).toMatchObject([{ share: { live: true }, proposal: { duration_s: 2 * DAY_S } }]);
    expect(await accountLogOf(phone)).toContain('account_kept');
    expect((await devices.signIn(login)).snapshot().signIn.personId).toBe(before.personId);
  });

  test.each([
    ['overtaken', (device) => device.stopAll()],
    ['called_off', (device) => device.keeping.dismiss()],
  ])('whose waiting yes is %s does not give it by keeping the account', async (key, callOff) => {
    const { phone, annasPairs, askForLonger, untilOffered } = await sharingGuest();
    const yes = refusalOf(askForLonger());
    await untilOffered();
    const slow = phone.network.hold('user');
    const keeping = phone.device.keeping.keep(newLogin());
    await slow.reached;
    callOff(phone.device);
    await slow.release();
    expect([await yes, await keeping]).toEqual([key, 'kept']);
    expect(await annasPairs()).toMatchObject([{ proposal: null }]);
  });

  test.each([
    ['email', 'reply'],
    ['password', 'request'],
    ['password', 'reply'],
  ])('who loses the %s %s can finish after a reload', async (field, leg) => {
    const { phone } = await sharingGuest();
    const login = newLogin();
    phone.network.drop(({ name, args }) => name === 'user' && field in args, leg);
    expect(await refusalOf(phone.device.keeping.keep(login))).toBe('unreachable');
    phone.reload();
    await phone.until(({ overview }) => overview);
    expect(phone.snapshot().keeping.unfinished).toEqual({ email: login.email, needsCode: false });
    expect(await phone.device.keeping.keep(login)).toBe('kept');
    expect(await signInsOf(server, login.email)).toEqual([phone.snapshot().signIn.signInId]);
    await devices.signIn(login);
  });

  test('cannot take an address in use, and stays as they were', async () => {
    const { anna, phone } = await sharingGuest();
    expect(await refusalOf(phone.device.keeping.keep({ ...newLogin(), email: anna.email }))).toBe('email_exists');
    expect(phone.snapshot()).toMatchObject({ keeping: { unfinished: null }, overview: { me: { guest: true } } });
  });

  test('confirms an address by its mailed code, and stays the sender', async () => {
    const { phone } = await sharingGuest(mailing);
    const login = newLogin();
    expect(await phone.device.keeping.keep(login)).toBe('code_needed');
    await mailbox.take(login.email);
    await phone.device.keeping.askCodeAgain();
    const { code } = await mailbox.take(login.email);
    expect(await refusalOf(phone.device.keeping.keep({ ...login, code: 'wrong' }))).toBe('otp_expired');
    expect(await phone.device.keeping.keep({ ...login, code })).toBe('kept');
    expect(phone.snapshot().overview.me).toMatchObject({ guest: false, sender: 'this_device' });
    expect(await signInsOf(mailing, login.email)).toEqual([phone.snapshot().signIn.signInId]);
    expect(await signInLinesOn(phone)).toHaveLength(1);
  });

  test('deletes the account without a password, however old the sign-in', async () => {
    const { phone, accountsBefore } = await sharingGuest();
    await devices.pass(1_800_000);
    await phone.device.account.deleteAccount();
    expect([phone.snapshot().signIn, await countAccounts()]).toEqual([null, accountsBefore]);
  });
});
