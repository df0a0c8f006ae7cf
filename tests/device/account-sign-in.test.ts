import { randomUUID } from 'node:crypto';
import { afterAll, afterEach, describe, expect, test } from 'vitest';
import { createClient } from '@supabase/supabase-js';
import WebSocket from 'ws';
import { createDevices } from '../support/device.ts';
import { signUp } from '../support/people.ts';
import { startTestServer } from '../support/server.ts';
import { cutOffDuring, NEW_PASSWORD, refusalOf, signInsOf } from './account-helpers.ts';

const HOUR_MS = 3_600_000;

const server = await startTestServer();
const devices = createDevices(server);
afterEach(devices.close);
afterAll(() => server.close());

const newcomer = (email = `${randomUUID()}@example.com`) => ({ name: 'Ann', email, password: NEW_PASSWORD });
const nameOn = (tab) => tab.until(({ overview }) => overview?.me?.display_name);

describe('signing up', () => {
  test.each(['jörg@example.org', 'a@bücher.example', 'a@example.xn--p1ai'])('takes %s', async (email) => {
    const phone = await devices.openEmpty();
    expect(await phone.device.account.signUp(newcomer(email))).toBe('signed_in');
    const laptop = await devices.signIn(newcomer(email));
    await laptop.device.account.checkPassword(NEW_PASSWORD);
    expect(await nameOn(laptop)).toBe('Ann');
  });

  test('names an address that is in use or unusable, and a wrong password', async () => {
    const { email } = await signUp(server, 'Ann');
    const { account } = (await devices.openEmpty()).device;
    expect(await refusalOf(account.signUp(newcomer(email)))).toBe('user_already_exists');
    expect(await refusalOf(account.signUp(newcomer('a..b@example.com')))).toBe('email_address_invalid');
    expect(await refusalOf(account.signIn(newcomer(email)))).toBe('invalid_credentials');
  });

  test.each([
    [400, { code: 'email_address_not_authorized' }, 'email_address_not_authorized'],
    [400, { code: 'validation_failed', message: 'Unable to validate email address' }, 'email_address_invalid'],
    [500, { code: 'unexpected_failure', message: 'Error sending confirmation email' }, 'mail_failed'],
  ])('names a refusal that only hosted Supabase gives: %d %o', async (status, body, key) => {
    const phone = await devices.openEmpty();
    const headers = { 'x-supabase-api-version': '2024-01-01' };
    phone.network.intercept('signup', () => Response.json(body, { status, headers }));
    expect(await refusalOf(phone.device.account.signUp(newcomer()))).toBe(key);
  });

  test('is done when only the reply is lost', async () => {
    const phone = await devices.openEmpty();
    phone.network.drop('signup', 'reply');
    expect(await phone.device.account.signUp(newcomer())).toBe('signed_in');
    expect(await nameOn(phone)).toBe('Ann');
  });

  test('can be tried again when the signal goes halfway', async () => {
    const [phone, ann] = [await devices.openEmpty(), newcomer()];
    cutOffDuring(phone, 'signup');
    expect(await refusalOf(phone.device.account.signUp(ann))).toBe('unreachable');
    phone.network.setOnline(true);
    expect(await phone.device.account.signUp(ann)).toBe('signed_in');
  });

  test('signs in without a name that could not be saved', async () => {
    const phone = await devices.openEmpty();
    phone.network.drop('set_profile');
    expect(await phone.device.account.signUp(newcomer())).toBe('name_needed');
    expect((await phone.until(({ overview }) => overview)).me).toBeNull();
  });
});

describe('a sign-in', () => {
  async function withSpentToken() {
    const ann = await signUp(server, 'Ann');
    const phone = await devices.signIn(ann, { standsStill: true });
    phone.network.clearSent();
    phone.clock.step(2 * HOUR_MS);
    return { ann, phone, ask: () => phone.device.call('list_sign_ins', {}) };
  }

  // Also guards against auth-js's own repeats and its pause after a failure, which it has no setting for.
  test.each([
    ['no answer', () => Promise.reject(new TypeError('fetch failed'))],
    ['a hotspot’s login page', () => new Response('<html>')],
    ['a proxy’s 403', () => new Response('<html>', { status: 403 })],
    ['a busy server', () => Response.json({}, { status: 503 })],
    ['too many tries', () => Response.json({ error_code: 'over_request_rate_limit' }, { status: 429 })],
  ])('outlasts %s to a refresh, and the next call tries once more', async (_, answer) => {
    const { phone, ask } = await withSpentToken();
    phone.network.intercept('token', answer);
    await ask().catch(() => {});
    expect(phone.network.sent('token')).toHaveLength(1);
    expect(await ask()).toHaveLength(2);
    expect(phone.network.sent('token')).toHaveLength(2);
  });

  test('outlasts a refresh whose reply is lost, also when the next comes much later', async () => {
    const { ann, phone, ask } = await withSpentToken();
    phone.network.drop('token', 'reply');
    expect(await refusalOf(ask())).toBe('unreachable');
    await server.sql(
      `update auth.refresh_tokens set created_at = created_at - interval '1 hour', updated_at = updated_at - interval '1 hour'
       where user_id = $1`,
      [ann.id],
    );
    expect(await ask()).toHaveLength(2);
  });

  test('outlasts two tabs that refresh at once, and ends in both', async () => {
    const { ann, phone, ask } = await withSpentToken();
    const held = phone.network.hold('token', 'reply');
    const asking = ask();
    await held.reached;
    const second = devices.openBeside(phone);
    expect(await nameOn(second)).toBe('Ann');
    await held.release();
    await asking;

    phone.clock.step(2 * HOUR_MS);
    await second.device.signOut();
    await phone.until(({ signIn }) => signIn === null);
    expect(await signInsOf(server, ann.email)).toEqual([ann.signInId]);
  });

  test('that was ended elsewhere ends here at its next refresh', async () => {
    const { ann, phone, ask } = await withSpentToken();
    await server.sql('delete from auth.sessions where user_id = $1', [ann.id]);
    expect(await refusalOf(ask())).toBe('signed_out');
    expect(phone.snapshot().signIn).toBeNull();
  });

  test('stays when the server cannot be told of a sign-out, and ends when only the reply was lost', async () => {
    const ann = await signUp(server, 'Ann');
    const phone = await devices.open(ann);
    const reconnect = phone.network.drop('logout', 'request', { times: Infinity });
    expect(await refusalOf(phone.device.signOut())).toBe('unreachable');
    expect(phone.snapshot().signIn?.signInId).toBe(ann.signInId);

    reconnect();
    phone.network.drop('logout', 'reply');
    await phone.device.signOut();
    expect(phone.snapshot().signIn).toBeNull();
  });

  // The first release's cached app reads it through supabase-js.
  test('is stored as supabase-js stores it', async () => {
    const ann = await signUp(server, 'Ann');
    const { saved } = (await devices.signIn(ann)).storage;
    const storage = { getItem: (key) => saved.get(key) ?? null, setItem() {}, removeItem() {} };
    const client = createClient(server.url, server.key, {
      auth: { storage, autoRefreshToken: false },
      realtime: { transport: WebSocket as never },
    });
    expect((await client.rpc('get_overview')).data.me.display_name).toBe('Ann');
  });
});
