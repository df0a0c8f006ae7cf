import { afterAll, expect, test } from 'vitest';
import { startMailbox } from '../support/mailbox.ts';
import { connect } from '../support/people.ts';
import { startTestServer } from '../support/server.ts';

const mailbox = await startMailbox();
const server = await startTestServer({ smtpUrl: mailbox.url });
afterAll(async () => {
  await server.close();
  await mailbox.close();
});

const password = 'a long password';
const { auth } = connect(server);

test.each([
  ['jörg@example.org', 'JO\u0308RG@example.org'],
  ['a@bücher.example', 'a@xn--bcher-kva.example'],
  ['a@example.xn--p1ai', 'a@example.рф'],
  ["o'neil+samen@mail.example.org", "O'Neil+Samen@mail.example.org"],
])('%s gets its mail, and is the same account as %s', async (email, otherSpelling) => {
  expect((await auth.signUp({ email, password })).error).toBeNull();
  const { code } = await mailbox.take(email);
  const confirmed = await auth.verifyOtp({ email: otherSpelling, token: code, type: 'signup' });
  expect(confirmed.data.user.email).toBe(email);
  await auth.signUp({ email: otherSpelling, password: 'another password' });
  expect((await auth.signInWithPassword({ email: otherSpelling, password })).data.user.id).toBe(confirmed.data.user.id);
  await auth.resetPasswordForEmail(otherSpelling);
  expect((await mailbox.take(email)).subject).toBe('Your Samen recovery code');
});

test.each([
  '',
  'anna',
  'anna@example',
  'anna@example..org',
  'anna@example.org,bram@example.org',
  'anna@example,org.be',
  'anna@-example.org',
  'anna@192.0.2.1',
  'anna@exa%6dple.org',
  'an na@example.org',
  'an\u200bna@example.org',
  '.anna@example.org',
  '<anna@example.org>',
  `${'ö'.repeat(33)}@example.org`,
  `anna@${'example.'.repeat(32)}org`,
])('%j is refused as an address', async (email) => {
  for (const route of ['signup', 'recover', 'resend']) {
    const body = JSON.stringify({ email, password, type: 'signup' });
    const response = await fetch(`${server.url}/auth/v1/${route}`, { method: 'POST', body });
    expect(await response.json()).toMatchObject({ code: 400, error_code: 'email_address_invalid' });
  }
});

test('an address that the mail server cannot take is refused, and leaves no account', async () => {
  const email = 'zoë@example.org';
  mailbox.refuse(email, 553);
  expect((await auth.signUp({ email, password })).error.code).toBe('email_address_invalid');
  expect(await server.sql('select from auth.users where email = $1', [email])).toEqual([]);
});

test('an account that an earlier version made with a malformed address still signs in', async () => {
  await auth.signUp({ email: 'old@example.org', password });
  await auth.verifyOtp({
    email: 'old@example.org',
    token: (await mailbox.take('old@example.org')).code,
    type: 'signup',
  });
  await server.sql("update auth.users set email = 'old@example..org' where email = 'old@example.org'");
  expect((await auth.signInWithPassword({ email: 'old@example..org', password })).error).toBeNull();
});
