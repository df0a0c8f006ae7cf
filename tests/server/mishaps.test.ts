// What an operator sees when the disk, the permissions or the mail server let them down.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, chownSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { createSmtp } from '../../supabase/functions/_shared/smtp.ts';
import { restore } from '../../supabase/local/backup/restore.ts';
import { packagePath } from '../../supabase/local/package-paths.ts';
import { parseSettings } from '../../supabase/local/settings.ts';
import { connect } from '../support/people.ts';
import { command, runSamen } from '../support/process.ts';
import { copyEmptyDatabase, temporaryFolder } from '../support/server.ts';

const isRoot = process.getuid?.() === 0;
const NOBODY = 65_534;
let [folder, dataDir] = ['', ''];

beforeEach(async () => {
  folder = temporaryFolder();
  chmodSync(folder, 0o755);
  await copyEmptyDatabase((dataDir = join(folder, 'data')));
});
afterEach(() => rmSync(folder, { recursive: true }));

const preload = (name: string) => ({ NODE_OPTIONS: `--import=${packagePath(`tests/support/${name}.js`)}` });
const asOrdinaryUser = (args: string[]) =>
  command({ dataDir }, args, { ...preload('ordinary-user'), ORDINARY_IN: dataDir });

/** Only root can give a file away. For anyone else, taking its permissions has the same effect. */
function takeAway(path: string) {
  if (isRoot) {
    execFileSync('chown', ['-R', String(NOBODY), dataDir]);
    chownSync(path, 0, 0);
  }
  chmodSync(path, isRoot ? 0o700 : 0);
  return () => chmodSync(path, 0o700);
}

test.each(['database', 'database/global/pg_control'])('a start is refused in one line if root has %s', async (name) => {
  const giveBack = takeAway(join(dataDir, name));
  const { status, output } = await asOrdinaryUser(['--port=0']).finally(giveBack);
  expect(output).toMatch(isRoot ? /^.* belongs to root\. .* sudo chown -R .*$/ : /^.* no permission .* chmod .*$/);
  expect(output).toContain(join(dataDir, name));
  expect(status).toBe(1);
});

test('whoever cannot read the data folder cannot reach the running server through it', async () => {
  const samen = runSamen(['--port=0', '--data', dataDir]);
  await samen.ready();
  const giveBack = takeAway(dataDir);
  const refused = await asOrdinaryUser(['accounts']).finally(giveBack);
  await samen.stop();
  expect(refused).toEqual({ status: 1, output: expect.stringMatching(/^.*(belongs to root|no permission).*$/) });
});

test.runIf(isRoot)("a command under sudo leaves no files of root's in another user's folder", async () => {
  execFileSync('chown', ['-R', String(NOBODY), dataDir]);
  expect(await command({ dataDir }, ['accounts'])).toEqual({
    status: 1,
    output: expect.stringMatching(/^.* sudo -u '#65534'\.$/),
  });
});

test('a backup to a full disk fails in one line, and leaves no file', async () => {
  const file = join(folder, 'target', 'samen.backup');
  mkdirSync(join(folder, 'target'));
  expect(await command({ dataDir }, ['backup', file], { ...preload('full-disk'), FULL_DISK: 'target' })).toEqual({
    status: 1,
    output: `Could not save ${file} (ENOSPC): the disk is full.`,
  });
  expect(readdirSync(join(folder, 'target'))).toEqual([]);
});

test('a backup from a full disk that says "Saved" has status 0, and restores', async () => {
  const file = join(folder, 'samen.backup');
  const { status, output } = await command({ dataDir }, ['backup', file], {
    ...preload('full-disk'),
    FULL_DISK: 'source',
  });
  expect(output.split('\n').sort()).toEqual([
    'Cannot write to the data folder (ENOSPC): the disk is full. Samen stops.',
    expect.stringMatching(/^Saved /),
  ]);
  expect(status).toBe(0);
  await restore(parseSettings(['--data', dataDir], {}), file, () => {});
});

test('the empty lock file that a start on a full disk leaves does not keep the database shut', async () => {
  writeFileSync(join(dataDir, 'database', 'postmaster.pid'), '');
  expect(await command({ dataDir }, ['accounts'])).toEqual({ status: 0, output: 'There are no accounts yet.' });
});

/** A mail server whose first answer never ends. */
async function startTrickling() {
  const smtp = createServer((socket) => {
    socket.on('error', () => {}).write('220 Hello\r\n');
    const trickle = setInterval(() => socket.write('250-Still here\r\n'), 500);
    socket.resume().on('close', () => clearInterval(trickle));
  }).listen(0, '127.0.0.1');
  await once(smtp, 'listening');
  onTestFinished(() => void smtp.close());
  return { smtpUrl: `smtp://127.0.0.1:${(smtp.address() as AddressInfo).port}`, connected: once(smtp, 'connection') };
}

async function startWithTricklingMail() {
  const { smtpUrl, connected } = await startTrickling();
  const samen = runSamen(['--port=0', '--data', dataDir], { SMTP_URL: smtpUrl });
  await connect(await samen.ready()).auth.signUp({ email: 'anna@example.com', password: 'long enough' });
  await connected;
  return samen;
}

test('a mail to a server that trickles is given up in the end', async () => {
  const { smtpUrl, connected } = await startTrickling();
  const timers = vi.spyOn(globalThis, 'setTimeout');
  const sending = createSmtp({ smtpUrl })!({ to: 'anna@example.com', subject: 'Hello', text: 'Hello' });
  const [ringDeadline] = timers.mock.calls.find(([, ms]) => ms === 45_000)!;
  timers.mockRestore();
  await connected;
  ringDeadline();
  await expect(sending).rejects.toThrow(/abort/i);
});

test('a mail server that trickles does not keep Samen from a clean stop', async () => {
  const samen = await startWithTricklingMail();
  expect(await samen.stop(), samen.output()).toBe(0);
});

test('a second signal ends Samen without waiting', async () => {
  const samen = await startWithTricklingMail();
  void samen.stop();
  await samen.printed(/Stopping/);
  expect(await samen.stop()).toBe(1);
  expect(samen.output()).toContain('it got a second signal');
});
