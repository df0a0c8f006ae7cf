import { once } from 'node:events';
import { createServer } from 'node:net';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { startMailbox } from '../support/mailbox.ts';
import { connect } from '../support/people.ts';
import { startTestServer } from '../support/server.ts';

const mailbox = await startMailbox();
const server = await startTestServer({ smtpUrl: mailbox.url });
afterAll(async () => {
  await server.close();
  await mailbox.close();
});

async function signUpAndConfirm(email, password, locale?) {
  const client = connect(server);
  await client.auth.signUp({ email, password, options: { data: { locale } } });
  const mail = await mailbox.take(email);
  expect((await client.auth.verifyOtp({ email, token: mail.code, type: 'signup' })).error).toBeNull();
  return { client, mail };
}

test('an account works only once its address is confirmed with the mailed code', async () => {
  const account = { email: 'anna@example.com', password: 'a long password' };
  const { auth } = connect(server);
  expect((await auth.signUp(account)).data.session).toBeNull();
  expect((await auth.signInWithPassword(account)).error.code).toBe('email_not_confirmed');
  const mail = await mailbox.take(account.email);
  expect(mail).toMatchObject({ to: [account.email], subject: 'Your Samen confirmation code', html: undefined });
  expect(
    (await auth.verifyOtp({ email: account.email, token: mail.code, type: 'signup' })).data.session,
  ).not.toBeNull();
  expect((await auth.signInWithPassword(account)).error).toBeNull();
});

test("someone who typed another's address first does not keep a password on it", async () => {
  const squatter = { email: 'ben@example.com', password: 'the first password' };
  await connect(server).auth.signUp(squatter);
  await mailbox.take(squatter.email);
  await signUpAndConfirm(squatter.email, 'the real password');
  expect((await connect(server).auth.signInWithPassword(squatter)).error.code).toBe('invalid_credentials');
});

test("mail is in the language of the sign-up, and later in the profile's", async () => {
  const email = 'carla@example.com';
  const { client, mail } = await signUpAndConfirm(email, 'a long password', 'nl');
  expect(mail.subject).toBe('Je bevestigingscode voor Samen');
  await client.rpc('set_profile', { display_name: 'Carla', locale: 'fr' });

  const { auth } = connect(server);
  await auth.resetPasswordForEmail(email);
  const recovery = await mailbox.take(email);
  expect(recovery.subject).toBe('Votre code de récupération Samen');
  expect((await auth.verifyOtp({ email, token: recovery.code, type: 'recovery' })).error).toBeNull();
  expect((await auth.updateUser({ password: 'a new password' })).error).toBeNull();
});

test('a confirmation code excuses no wrong password, and none at all after the first request', async () => {
  const { client } = await signUpAndConfirm('dirk@example.com', 'a long password');
  const change = async (current_password?) =>
    (await client.auth.updateUser({ password: 'a new password', current_password })).error?.code;
  expect(await change('a wrong guess')).toBe('current_password_invalid');
  expect(await change()).toBe('current_password_required');
  expect(await change('a long password')).toBeUndefined();
});

test('right after confirming, and only then, the owner can replace the password of a later sign-up', async () => {
  const [prompt, late] = [
    await signUpAndConfirm('els@example.com', "a stranger's password"),
    await signUpAndConfirm('fien@example.com', 'a long password'),
  ];
  expect((await prompt.client.auth.updateUser({ password: 'her own password' })).error).toBeNull();
  await server.sql("update auth.sessions set created_at = created_at - interval '61 seconds'");
  expect((await late.client.auth.updateUser({ password: 'a new password' })).error.code).toBe(
    'current_password_required',
  );
});

test('signing up with an address in use looks like any sign-up, mails nothing and changes nothing', async () => {
  const owner = { email: 'gert@example.com', password: 'a long password' };
  await signUpAndConfirm(owner.email, owner.password);
  const { auth } = connect(server);
  expect(await auth.signUp({ ...owner, password: 'another password' })).toMatchObject({
    data: { session: null },
    error: null,
  });
  await auth.resetPasswordForEmail(owner.email);
  expect((await mailbox.take(owner.email)).subject).toBe('Your Samen recovery code');
  expect((await auth.signInWithPassword(owner)).error).toBeNull();
});

test('a mail that is refused is tried again, and the log does not name the address', async () => {
  const logged = vi.spyOn(console, 'error').mockImplementation(() => {});
  onTestFinished(() => logged.mockRestore());
  mailbox.refuse('hans@example.com', 451);
  mailbox.refuse('ines@example.com', 550);
  await Promise.all(['hans', 'ines'].map((name) => signUpAndConfirm(`${name}@example.com`, 'a long password')));
  expect(logged.mock.calls.flat()).toEqual(Array(2).fill('A code could not be delivered (EENVELOPE)'));
});

test('a slow sign-up still gets its mail in its own language', async () => {
  await server.sql(`
    create function local.dawdle() returns trigger language plpgsql as $$ begin perform pg_sleep(0.3); return null; end $$;
    create constraint trigger dawdle after insert on auth.users initially deferred
    for each row when (new.email = 'slow@example.com') execute function local.dawdle()`);
  const { mail } = await signUpAndConfirm('slow@example.com', 'a long password', 'nl');
  expect(mail.subject).toBe('Je bevestigingscode voor Samen');
});

test('a mail server that says nothing holds up neither the sign-up nor the database', async () => {
  const silent = createServer();
  await once(silent.listen(0, '127.0.0.1'), 'listening');
  const waiting = await startTestServer({ smtpUrl: `smtp://127.0.0.1:${silent.address().port}` });
  const connected = once(silent, 'connection');
  const { error } = await connect(waiting).auth.signUp({ email: 'daan@example.com', password: 'a long password' });
  const [socket] = await connected;
  expect([error, (await fetch(`${waiting.url}/healthz`)).status]).toEqual([null, 200]);
  expect(socket.readyState).toBe('open');
  socket.end('554 No\r\n');
  silent.close();
  await waiting.close();
});
