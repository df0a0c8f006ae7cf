import { rmSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { KINDS, wordingIn } from '../../supabase/functions/notify/wording.ts';
import { accept, connectLasting, DAY_S, GHENT, invite } from '../db/helpers/scenes.ts';
import { hurry } from '../support/hurry.ts';
import { startMailbox } from '../support/mailbox.ts';
import { signInAgain, signUp } from '../support/people.ts';
import { startPushService } from '../support/push-service.ts';
import { startTestServer, temporaryFolder, type TestServer } from '../support/server.ts';

const service = await startPushService();
const dataDir = temporaryFolder();
const start = (settings = {}) => startTestServer({ dataDir, databaseUrl: undefined, ...settings }, { notify: service });
let server: TestServer;

beforeAll(() => hurry(2000));
beforeAll(async () => void (server = await start()));
afterAll(async () => {
  await server.close();
  await service.close();
  rmSync(dataDir, { recursive: true });
});

const waiting = async () => (await server.sql('select from private.outbox')).length;

async function subscribedPerson(name: string) {
  const [person, device] = [await signUp(server, name), service.newDevice()];
  await person.call('subscribe_push', device.subscription);
  return { person, device };
}

/** The push about a new sign-in is held back for 10 seconds. */
async function announceSignIn(person) {
  await signInAgain(server, person);
  await server.advanceClock(10);
}

test('a push is signed, encrypted and in the person’s language, with a name as text and no position', async () => {
  const [anna, bram] = [await subscribedPerson('Anna'), await subscribedPerson('Bram')];
  await anna.person.call('set_profile', { display_name: '=1+1', locale: 'nl' });
  await bram.person.call('set_profile', { display_name: '<b>x</b>', locale: 'fr' });
  const { pair, proposal } = await invite(anna.person, bram.person);
  const path = `/people/${pair.pair_id}`;
  expect(await anna.device.take()).toMatchObject({ title: '<b>x</b> heeft een verzoek voor je', path });
  expect(anna.device.signedBy).toBe((await anna.person.call('get_push_settings')).public_key);

  await accept(anna.person, proposal);
  await anna.person.call('publish_position', GHENT);
  const body = 'Vous êtes d’accord tous les deux. Ouvrez Samen pour voir la durée.';
  expect(await bram.device.take()).toEqual({ title: '=1+1 a dit oui', body, path, tag: `accepted ${path}` });
});

test('every kind has its own words in each language', () => {
  const texts = ['en', 'nl', 'fr'].flatMap((locale) => KINDS.flatMap((kind) => wordingIn(locale)[kind]('Anna')));
  expect(new Set(texts).size).toBe(3 * KINDS.length * 2);
});

test.each([404, 410])('a subscription that gets a %d is removed', async (status) => {
  const { person, device } = await subscribedPerson('Anna');
  device.status = status;
  await announceSignIn(person);
  await expect.poll(async () => (await person.call('get_push_settings')).endpoint).toBeNull();
});

test.each([307, 429, 500])('after a %d it is tried again later, and no redirect is followed', async (status) => {
  const { person, device } = await subscribedPerson('Anna');
  device.status = status;
  await announceSignIn(person);
  await expect.poll(() => device.tries).toBe(1);
  device.status = 201;
  await server.advanceClock(60);
  expect(await device.take()).toMatchObject({ title: 'New sign-in to your Samen account', path: '/safety' });
  await expect.poll(waiting).toBe(0);
  expect([device.tries, service.strays]).toEqual([2, []]);
});

test('a restart loses nothing, repeats nothing and keeps the keys; reminders also go by mail', async () => {
  const [slow, failing] = [await subscribedPerson('Anna'), await subscribedPerson('Bram')];
  await server.sql('update auth.sessions set created_at = private.now() where true');
  await slow.person.call('link_tracker');
  let answer = () => {};
  slow.device.hold = new Promise((resolve) => (answer = resolve));
  failing.device.status = 503;
  await announceSignIn(failing.person);
  await expect.poll(() => failing.device.tries).toBe(1);
  await announceSignIn(slow.person);
  await expect.poll(() => slow.device.tries).toBe(1);
  const { signedBy } = slow.device;
  const closed = server.close();
  setTimeout(answer, 200);
  await closed;

  failing.device.status = 201;
  const mailbox = await startMailbox();
  server = await start({ smtpUrl: mailbox.url });
  await server.advanceClock(DAY_S + 600);
  expect(await mailbox.take(slow.person.email)).toMatchObject({
    subject: 'A tracker app was linked to your Samen account',
  });
  await expect.poll(waiting).toBe(0);
  await mailbox.close();
  expect(slow.device.pushes.map(({ tag }) => tag)).toEqual(['signed_in /safety', 'new_tracker /safety']);
  expect(failing.device.pushes).toHaveLength(1);
  expect(slow.device.signedBy).toBe(signedBy);
});

test('a lasting share is announced without a duration, its reminder names a tracker, and its last call opens home', async () => {
  // Without mail, so that signing up needs no code. The database still has the clock that earlier tests moved.
  await server.close();
  server = await start();
  await server.advanceClock(0);
  const [anna, bram] = [await subscribedPerson('Anna'), await signUp(server, 'Bram')];
  const pushed = (kind: string) => anna.device.pushes.find(({ tag }) => tag.startsWith(`${kind} `));
  await server.sql('update auth.sessions set created_at = private.now() where true');
  await anna.person.call('link_tracker');
  const pair = await connectLasting(bram, anna.person);
  await expect.poll(() => pushed('accepted')).toMatchObject({ path: `/people/${pair.pair_id}` });
  expect(pushed('accepted').body).not.toMatch(/\d/);
  await server.advanceClock(87 * DAY_S);
  await expect.poll(() => pushed('kept')?.body).toContain('A tracker app is linked');
  await expect.poll(() => pushed('unconfirmed')).toMatchObject({ title: 'Keep sharing your location?', path: '/' });
});
