import { randomUUID } from 'node:crypto';
import { expect, onTestFinished, test } from 'vitest';
import { parseSettings } from '../../supabase/local/settings.ts';
import { startMailbox } from '../support/mailbox.ts';
import { connect, signInAgain, signUp } from '../support/people.ts';
import { startTestServer } from '../support/server.ts';

const password = 'a long password';
const REFUSED = 'invitation_required';

async function start(settings) {
  const server = await startTestServer(settings);
  onTestFinished(() => server.close());
  return server;
}

async function trySignUp(server, invitation?, email = `${randomUUID()}@example.com`) {
  const { error } = await connect(server).auth.signUp({ email, password, options: { data: { invitation } } });
  return error?.code ?? 'ok';
}

const told = async (server) => (await (await fetch(`${server.url}/config.json`)).json()).signups;
const check = (server, code) =>
  fetch(`${server.url}/invitation-check`, { method: 'POST', body: JSON.stringify({ code }) });
const isOpen = async (server, code) => (await (await check(server, code)).json()).open;
const invite = (who) => who.call('create_invitation', { duration_s: 3600 });

test('--signups is open unless it says otherwise, and takes no other word', () => {
  expect(parseSettings([], {}).signups).toBe('open');
  expect(parseSettings(['--signups=invited'], {}).signups).toBe('invited');
  expect(() => parseSettings(['--signups=off'], {})).toThrow('open, invited or closed');
});

test('closed takes no account, not even a first', async () => {
  const server = await start({ signups: 'closed' });
  expect([await told(server), await trySignUp(server)]).toEqual(['closed', 'signup_disabled']);
  expect(await server.sql('select from auth.users')).toEqual([]);
  expect((await check(server, 'a code')).status).toBe(404);
});

test('invited takes one first account, and then one for each open invitation', async () => {
  const server = await start({ signups: 'invited' });
  // On Postgres, a second server joins each race.
  const other = server.embedded
    ? server
    : await start({ signups: 'invited', databaseUrl: server.settings.databaseUrl });
  const race = async (code?) =>
    (await Promise.all([server, other, server].map((one) => trySignUp(one, code)))).toSorted();

  expect(await told(server)).toBe('open');
  expect(await race()).toEqual([REFUSED, REFUSED, 'ok']);
  expect(await told(server)).toBe('invited');
  const [{ email }] = await server.sql('select email from auth.users');
  expect(await trySignUp(server, undefined, email)).toBe(REFUSED);
  const anna = await signInAgain(server, { name: 'Anna', email, password });
  await anna.call('set_profile', { display_name: 'Anna' });

  const { code } = await invite(anna);
  expect(await trySignUp(server, code, email)).toBe('user_already_exists');
  expect(await isOpen(server, code)).toBe(true);
  expect(await race(`Join me: ${server.url}/invite#${code}`)).toEqual([REFUSED, REFUSED, 'ok']);
  expect(await isOpen(server, code)).toBe(false);
  expect(JSON.stringify(await server.sql('select * from auth.users, auth.identities'))).not.toContain(code);

  const [cancelled, expired] = [await invite(anna), await invite(anna)];
  await anna.call('cancel_invitation', { invitation_id: cancelled.id });
  const [second] = await server.sql('select email from auth.users where email <> $1', [email]);
  const bram = await signInAgain(server, { name: 'Bram', email: second.email, password });
  await bram.call('set_profile', { display_name: 'Bram' });
  await bram.call('redeem_invitation', { code, precision_level: 'exact' });
  const redeemed = await invite(bram);
  await anna.call('redeem_invitation', { code: redeemed.code, precision_level: 'exact' });
  for (const unusable of ['0'.repeat(32), cancelled.code, redeemed.code])
    expect([await isOpen(server, unusable), await trySignUp(server, unusable)]).toEqual([false, REFUSED]);
  await server.advanceClock(24 * 3600 + 1);
  expect([await isOpen(server, expired.code), await trySignUp(server, expired.code)]).toEqual([false, REFUSED]);
});

test('an address can check only a few dead invitations, and open ones do not count', async () => {
  const server = await start({ signups: 'invited', authRateLimit: 2 });
  const { code } = await invite(await signUp(server, 'Anna'));
  const statuses = [];
  for (const tried of [7, code, code, code, 'dead', 'dead', code]) statuses.push((await check(server, tried)).status);
  expect(statuses).toEqual([400, 200, 200, 200, 200, 200, 429]);
});

test('with mail, an unconfirmed address can try again or be corrected, and only one is ever confirmed', async () => {
  const mailbox = await startMailbox();
  onTestFinished(() => mailbox.close());
  const server = await start({ signups: 'invited', smtpUrl: mailbox.url });
  const confirm = async (email, token) =>
    (await connect(server).auth.verifyOtp({ email, token, type: 'signup' })).error;

  async function afterTwoTries(email, invitation?) {
    const codes = [];
    for (const typed of [`typo.${email}`, email, email]) {
      expect(await trySignUp(server, invitation, typed)).toBe('ok');
      codes.push((await mailbox.take(typed)).code);
    }
    expect(await confirm(email, codes[2])).toBeNull();
    expect(await confirm(`typo.${email}`, codes[0])).not.toBeNull();
    expect(await trySignUp(server, invitation)).toBe(REFUSED);
    return signInAgain(server, { name: '', email, password });
  }

  const anna = await afterTwoTries('anna@example.com');
  await anna.call('set_profile', { display_name: 'Anna' });
  await afterTwoTries('bram@example.com', (await invite(anna)).code);
});
