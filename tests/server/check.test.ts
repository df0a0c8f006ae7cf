import { X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { createServer, type RequestListener } from 'node:http';
import { createServer as createHttpsServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { SMTPServer } from 'smtp-server';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import type { Certificate } from '../../supabase/local/https/certificate.ts';
import { lanCertificate } from '../../supabase/local/https/lan-certificate.ts';
import { check, judgeAddress, judgeCertificate } from '../../supabase/local/operator/check.ts';
import { parseSettings } from '../../supabase/local/settings.ts';
import { command } from '../support/process.ts';
import { startMailbox } from '../support/mailbox.ts';
import { signUp } from '../support/people.ts';
import { startTestServer, temporaryFolder, type TestServer } from '../support/server.ts';

const DAY_MS = 86_400_000;
const folder = temporaryFolder();
afterAll(() => rmSync(folder, { recursive: true }));

const settings = parseSettings(['--data', folder], {});

async function standIn(answer: RequestListener, certificate?: Certificate) {
  const http = certificate ? createHttpsServer(certificate, answer) : createServer(answer);
  await once(http.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void http.close());
  return `${certificate ? 'https' : 'http'}://127.0.0.1:${(http.address() as AddressInfo).port}`;
}

const healthy: RequestListener = (_request, response) => response.end('ok\n');

async function findings(listeningAt: string, changes = {}, pool?) {
  const all = await check({ ...settings, ...changes }, { listeningAt, pool });
  return Object.fromEntries(all.map(({ topic, state, text }) => [topic, `${state}: ${text}`]));
}

test('`samen check` goes through a working server, and sends no mail', async () => {
  const mailbox = await startMailbox();
  const backupsDir = join(folder, 'backups');
  const pushContact = 'mailto:operator@example.org';
  let starting!: Promise<TestServer>;
  await new Promise<void>((saved) => {
    const report = (line: string) => line.startsWith('Saved') && saved();
    starting = startTestServer({ smtpUrl: mailbox.url, backupsDir, pushContact }, { report });
  });
  const server = await starting;
  onTestFinished(() => server.close().then(mailbox.close));
  // With the embedded database, the running server knows its own settings.
  const { status, output } = server.embedded
    ? await command(server.settings, ['check'])
    : await command(server.settings, ['check', '--port', new URL(server.url).port, '--backups', backupsDir], {
        SMTP_URL: mailbox.url,
        PUSH_CONTACT: pushContact,
      });
  expect(output.split('\n').map((line) => line.split(/ {2,}/).slice(0, 2).join(' '))).toEqual([
    'note Address',
    'note Certificate',
    'ok Mail',
    'ok Push contact',
    'note Clock',
    server.embedded ? 'ok Disk' : 'note Disk',
    'ok Last backup',
  ]);
  expect(output).toContain(`Samen answers at ${server.url}`);
  expect([status, mailbox.mails]).toEqual([0, []]);
});

test('it fails when no Samen runs', async () => {
  const { status, output } = await command({ dataDir: join(folder, 'none') }, ['check']);
  expect(output).toMatch(/^FIX +Address +No Samen is running on /);
  expect(status).toBe(1);
});

test('an address that leads elsewhere is named as such, and a redirect is not followed', async () => {
  let visits = 0;
  const elsewhere = await standIn((_request, response) => response.end(`${(visits += 1)}`));
  const publicUrl = await standIn((_request, response) => response.writeHead(302, { location: elsewhere }).end());
  expect((await findings(publicUrl, { publicUrl })).Address).toMatch(/^fix: .* status 302/);
  expect(visits).toBe(0);
  expect((await findings(elsewhere)).Address).toMatch(/^fix: .* not as a working Samen/);
  expect((await findings(elsewhere.replace('http', 'https'))).Address).toMatch(/^fix: .* does not speak HTTPS/);
});

test.each([
  ['ENOTFOUND', 'DNS'],
  ['ECONNREFUSED', 'Nothing listens'],
  ['ABORT_ERR', 'firewall'],
])('%s is explained', (failure, words) => {
  expect(judgeAddress(settings, 'https://samen.example', { failure })).toEqual({
    state: 'fix',
    text: expect.stringContaining(words),
  });
});

test('a certificate is judged by trust, name and age', async () => {
  const own = await lanCertificate(join(folder, 'certificate'), []);
  const url = await standIn(healthy, own);
  expect(await findings(url, { publicUrl: url })).toMatchObject({
    Address: expect.stringMatching(/^ok/),
    Certificate: expect.stringMatching(/^fix: Phones will not trust it/),
  });
  expect((await findings(url, { lan: true })).Certificate).toMatch(/^note: Samen made its own/);

  const certificate = new X509Certificate(own.cert);
  const withDaysLeft = (days: number, distrust?: string) =>
    judgeCertificate(settings, url, { certificate, distrust }, Date.parse(certificate.validTo) - days * DAY_MS).text;
  expect(withDaysLeft(30)).toMatch(/^Trusted/);
  expect(withDaysLeft(5)).toMatch(/^It expires on/);
  expect(withDaysLeft(-1)).toMatch(/^It expired on/);
  expect(withDaysLeft(500)).toMatch(/^It is not valid yet/);
  expect(withDaysLeft(30, 'ERR_TLS_CERT_ALTNAME_INVALID')).toMatch(/^It is not for 127/);
  expect(judgeCertificate(settings, 'http://samen.example', {}).state).toBe('fix');
});

test('a wrong mail password, a local push contact, an old backup and a wrong clock each get their advice', async () => {
  const smtp = new SMTPServer({
    disabledCommands: ['STARTTLS'],
    allowInsecureAuth: true,
    disableReverseLookup: true,
    onAuth: (_auth, _session, done) => done(new Error('No')),
  });
  await once(smtp.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => new Promise<void>((closed) => smtp.close(closed)));
  const backupsDir = join(folder, 'old');
  mkdirSync(backupsDir);
  writeFileSync(join(backupsDir, 'samen-auto-1970-01-01.backup'), '');
  utimesSync(join(backupsDir, 'samen-auto-1970-01-01.backup'), 0, 0);
  const url = await standIn((_request, response) => response.setHeader('date', new Date(0).toUTCString()).end('ok\n'));

  const smtpUrl = `smtp://anna:hunter2@127.0.0.1:${smtp.server.address().port}`;
  const found = await findings(url, { smtpUrl, backupsDir, pushContact: 'mailto:anna@pi.local' });
  expect(found).toMatchObject({
    Mail: expect.stringMatching(/^fix: .* refuses the user or password/),
    'Push contact': expect.stringMatching(/^fix: .* Set PUSH_CONTACT/),
    Clock: expect.stringMatching(/^fix: It differs by/),
    'Last backup': expect.stringMatching(/^fix: The newest .* h old/),
  });
  expect(JSON.stringify(found)).not.toContain('hunter2');
});

test('a clock that went back shows in the log', async () => {
  const server = await startTestServer();
  onTestFinished(() => server.close());
  await server.advanceClock(86_400);
  await signUp(server, 'Anna');
  expect((await findings(server.url, {}, server.pool)).Clock).toMatch(/^fix: The newest log line lies in the future/);
});
