import { readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { connect, GHENT, HOUR_S } from '../db/helpers/scenes.ts';
import { kindsIn } from '../db/helpers/views.ts';
import { command } from '../support/process.ts';
import { connect as newClient, seenBy, signInAgain, signInAsGuest, signUp } from '../support/people.ts';
import { startTestServer, temporaryFolder, type TestServer } from '../support/server.ts';

let server: TestServer;
beforeAll(async () => void (server = await startTestServer()));
afterAll(() => server.close());

const accounts = (...args: string[]) => command(server.settings, ['accounts', ...args]);

test('the list has addresses, guests and days, as plain text, and nothing about sharing', async () => {
  const [anna, bram] = [await signUp(server, 'Anna'), await signUp(server, 'Bram')];
  await connect(anna, bram);
  await anna.call('publish_position', GHENT);
  const { code } = await anna.call('create_invitation', { duration_s: HOUR_S });
  const gus = await signInAsGuest(server, 'Gus', code);
  const handle = `guest-${gus.id.slice(-12)}`;
  expect(await server.sql('select from auth.users where last_sign_in_at is null')).toEqual([]);
  await server.sql("update auth.users set last_sign_in_at = '2026-03-04 23:30Z' where true");
  await server.sql('update private.profiles set display_name = $2 where id = $1', [gus.id, 'Gus\u001B[2J\n\u202Ex']);
  await server.sql('insert into auth.users (id, email) values (gen_random_uuid(), $1)', ['cleo\u009B@example.com']);

  expect(await accounts()).toEqual({
    status: 0,
    output: [
      'Last sign-in  Account',
      `2026-03-04    ${anna.email}`,
      `2026-03-04    ${bram.email}`,
      String.raw`never         cleo\u{9b}@example.com (not confirmed)`,
      String.raw`2026-03-04    ${handle} (Gus\u{1b}[2J\u{a}\u{202e}x)`,
    ].join('\n'),
  });
  expect(await accounts('recover', handle)).toEqual({ status: 1, output: expect.stringMatching(/^A guest has no.*$/) });
  expect(await accounts('remove', handle, '--yes')).toMatchObject({ status: 0 });
  await expect(gus.call('get_overview')).rejects.toThrow('signed_out');
});

test('removing needs a yes, and then ends the share and the sign-ins', async () => {
  const [anna, bram] = [await signUp(server, 'Anna'), await signUp(server, 'Bram')];
  const pair = await connect(anna, bram);
  await anna.call('publish_position', GHENT);
  expect(await accounts('remove', anna.email)).toEqual({ status: 1, output: expect.stringContaining('Add --yes') });
  expect(await seenBy(bram, pair.pair_id)).toMatchObject(GHENT);

  const removal = await accounts('remove', '--yes', anna.email.toUpperCase());
  expect(removal).toEqual({ status: 0, output: expect.stringContaining(`Removed ${anna.email}.`) });
  expect(await seenBy(bram, pair.pair_id)).toBe('not_shared');
  expect(await kindsIn(bram, pair)).toContain('unpaired');
  await expect(anna.call('get_overview')).rejects.toThrow('signed_out');
  await expect(signInAgain(server, anna)).rejects.toThrow('Invalid login');
  expect(await accounts('remove', anna.email, '--yes')).toEqual({
    status: 1,
    output: expect.stringMatching(/^No account.*$/),
  });
});

async function recoverWith(target: TestServer, email: string, output: string) {
  const { auth } = newClient(target);
  const typed = { type: 'recovery', email, token: /: (\d{10})\n/.exec(output)![1]! } as const;
  expect((await auth.verifyOtp(typed)).error).toBeNull();
  expect((await auth.updateUser({ password: 'a new password' })).error).toBeNull();
  expect((await newClient(target).auth.verifyOtp(typed)).error).not.toBeNull();
  return signInAgain(target, { name: '', email, password: 'a new password' });
}

test('a recovery code works once, and is in the account log before it is used', async () => {
  const anna = await signUp(server, 'Anna');
  const { status, output } = await accounts('recover', anna.email);
  expect(status, output).toBe(0);
  expect(await kindsIn(anna)).toEqual(['signed_in', 'recovery_by_operator']);
  expect(await kindsIn(await recoverWith(server, anna.email, output))).toContain('password_changed');
});

test('an incomplete command is answered with its usage', async () => {
  expect(await accounts('remove')).toEqual({ status: 1, output: expect.stringMatching(/^Usage: samen accounts .*$/) });
});

test('all of it works while Samen is stopped, and a removed account then leaves the folder at once', async () => {
  const settings = { dataDir: temporaryFolder(), databaseUrl: undefined };
  let own = await startTestServer(settings);
  onTestFinished(() => own.close().then(() => rmSync(settings.dataDir, { recursive: true })));
  const [anna, leaver] = [await signUp(own, 'Anna'), await signUp(own, 'Wilhelmina')];
  await own.close();

  expect(await command(settings, ['accounts', 'remove', leaver.email, '--yes'])).toMatchObject({ status: 0 });
  const holders = readdirSync(settings.dataDir, { recursive: true, encoding: 'utf8' })
    .map((name) => join(settings.dataDir, name))
    .filter((path) => statSync(path).isFile() && readFileSync(path).includes(leaver.email));
  expect(holders).toEqual([]);
  expect((await command(settings, ['accounts'])).output.split('\n').slice(1)).toEqual([
    expect.stringContaining(anna.email),
  ]);
  const { output } = await command(settings, ['accounts', 'recover', anna.email]);
  own = await startTestServer(settings);
  expect(await kindsIn(await recoverWith(own, anna.email, output))).toContain('recovery_by_operator');
});
