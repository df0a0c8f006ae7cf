import { X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { connect as connectPlain } from 'node:net';
import { join } from 'node:path';
import { connect } from 'node:tls';
import { renderUnicodeCompact } from 'uqr';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { listen } from '../../supabase/local/http/listen.ts';
import { lanAddresses, publicUrlFor } from '../../supabase/local/https/addresses.ts';
import { lanCertificate } from '../../supabase/local/https/lan-certificate.ts';
import { readyMessage } from '../../supabase/local/ready-message.ts';
import { parseSettings } from '../../supabase/local/settings.ts';
import { hurry } from '../support/hurry.ts';
import { expectMainJob } from '../support/run-main-job.ts';
import { startTestServer, temporaryFolder } from '../support/server.ts';

const DAY_MS = 86_400_000;
const folder = temporaryFolder();
afterAll(() => rmSync(folder, { recursive: true }));

const settingsFor = (...args: string[]) => parseSettings(['--port=0', ...args], {});

async function certificateFiles(name: string) {
  const { cert } = await lanCertificate(join(folder, name), []);
  const [certPem, keyPem] = cert.split(/(?=-----BEGIN PRIVATE)/);
  const [certFile, keyFile] = [join(folder, `${name}.crt`), join(folder, `${name}.key`)];
  writeFileSync(certFile, certPem!);
  writeFileSync(keyFile, keyPem!);
  return { certFile, keyFile, fingerprint: new X509Certificate(cert).fingerprint256 };
}

async function servedFingerprint(url: string) {
  const socket = connect({ host: '127.0.0.1', port: Number(new URL(url).port), rejectUnauthorized: false });
  await once(socket, 'secureConnect');
  const { fingerprint256 } = socket.getPeerCertificate();
  socket.destroy();
  return fingerprint256;
}

test.each([
  [['--tls-cert=a'], 'go together'],
  [['--tls-key=a'], 'go together'],
  [['--lan', '--tls-cert=a', '--tls-key=b'], 'makes its own certificate'],
  [['--public-url=samen.example.org'], 'must look like'],
  [['--public-url=https://example.org/samen'], 'must look like'],
  [['--public-url=https://anna:secret@example.org'], 'must look like'],
  [['--lan', '--public-url=http://example.org'], 'must look like'],
])('%j is refused', (args, problem) => {
  expect(() => settingsFor(...args)).toThrow(problem);
});

test('only --lan opens Samen to the network unasked', () => {
  expect(settingsFor('--lan').host).toBe('0.0.0.0');
  expect(settingsFor('--lan', '--host=127.0.0.1').host).toBe('127.0.0.1');
  expect(settingsFor('--tls-cert=a', '--tls-key=b', '--public-url=https://example.org').host).toBe('127.0.0.1');
});

test('a public HTTPS address is the push contact, unless one is given', () => {
  const args = ['--public-url=https://Example.org/'];
  expect(parseSettings(args, {}).pushContact).toBe('https://example.org');
  expect(parseSettings(args, { PUSH_CONTACT: 'mailto:a@example.org' }).pushContact).toBe('mailto:a@example.org');
  expect(settingsFor('--public-url=http://example.org').pushContact).toBeUndefined();
});

test('the Wi-Fi address comes before those of containers and tunnels', () => {
  const v4 = (address, internal = false) => [{ family: 'IPv4', address, internal }];
  const interfaces = {
    lo: v4('127.0.0.1', true),
    docker0: v4('172.17.0.1'),
    tailscale0: v4('100.64.0.1'),
    eth0: v4('169.254.1.1'),
    wlan0: [{ family: 'IPv6', address: 'fe80::1' }, ...v4('192.168.1.20')],
  };
  expect(lanAddresses(interfaces as never)).toEqual(['192.168.1.20', '172.17.0.1', '100.64.0.1']);
});

test('on a LAN, only a page on localhost is given another address for its invitations', () => {
  const addresses = () => ['192.168.1.20'];
  expect(publicUrlFor({ lan: true }, 'https://localhost:4180/x', addresses)).toBe('https://192.168.1.20:4180');
  expect(publicUrlFor({ lan: true }, 'https://10.0.0.5:4180/x', addresses)).toBeNull();
  expect(publicUrlFor({ lan: false }, 'http://localhost:4180/x', addresses)).toBeNull();
});

test('--lan prints its address as a QR code, or says that there is no network', () => {
  const message = readyMessage(settingsFor('--lan'), 'https://localhost:4180', ['192.168.1.20', '10.0.0.5']);
  expect(message).toContain('ready at https://192.168.1.20:4180\n');
  expect(message).toContain('10.0.0.5');
  expect(message).toContain(renderUnicodeCompact('https://192.168.1.20:4180', { border: 2 }));
  expect(readyMessage(settingsFor('--lan'), 'https://localhost:4180', [])).toContain('no network');
});

test('the LAN certificate suits phones, and is replaced only when it no longer fits', async () => {
  const dataDir = join(folder, 'lan');
  const file = join(dataDir, 'lan-certificate.pem');
  const get = async (hosts, days = 0) =>
    new X509Certificate((await lanCertificate(dataDir, hosts, Date.now() + days * DAY_MS)).cert);

  const first = await get(['192.168.1.20', 'pi.local']);
  expect(first.subjectAltName).toBe('DNS:localhost, IP Address:127.0.0.1, IP Address:192.168.1.20, DNS:pi.local');
  expect(first).toMatchObject({ ca: false, keyUsage: ['1.3.6.1.5.5.7.3.1'] });
  expect(Date.parse(first.validTo) - Date.parse(first.validFrom)).toBeLessThan(398 * DAY_MS);
  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect((await get(['192.168.1.20'], 360)).fingerprint256).toBe(first.fingerprint256);

  const moved = await get(['192.168.1.21']);
  expect(moved.checkIP('192.168.1.21')).toBeDefined();
  // Firefox refuses for good a second certificate with the same issuer and serial number.
  expect(moved.serialNumber).not.toBe(first.serialNumber);
  expect(Date.parse((await get(['192.168.1.21'], 370)).validTo)).toBeGreaterThan(Date.now() + 700 * DAY_MS);
  // The clock was wrong, and is put back.
  expect(Date.parse((await get([])).validFrom)).toBeLessThan(Date.now());
  writeFileSync(file, 'damaged');
  expect((await get([])).checkHost('localhost')).toBeDefined();
});

test('a bad certificate or key is refused in one line', async () => {
  const [one, other] = [await certificateFiles('one'), await certificateFiles('other')];
  const start = (cert, key) => listen(settingsFor('--tls-cert', cert, '--tls-key', key), () => {});
  await expect(start(join(folder, 'none'), one.keyFile)).rejects.toThrow(/^Cannot read .*ENOENT.*--tls-cert\.$/);
  await expect(start(one.keyFile, one.certFile)).rejects.toThrow(/^.* is not a certificate .*$/);
  await expect(start(one.certFile, one.certFile)).rejects.toThrow(/^.* is not a private key .*$/);
  await expect(start(one.certFile, other.keyFile)).rejects.toThrow(/^.* is not the key of .*$/);
});

test('a given certificate carries the main job, and is renewed without a restart', async () => {
  const [tls, renewed] = [await certificateFiles('given'), await certificateFiles('renewed')];
  const reports: string[] = [];
  onTestFinished(hurry(5000));
  const server = await startTestServer({ tls }, { report: (line) => reports.push(line) });
  try {
    await expectMainJob(server.url, tls.certFile);
    writeFileSync(tls.certFile, readFileSync(renewed.certFile));
    await expect.poll(() => reports.join()).toContain('The former certificate stays in use.');
    expect(await servedFingerprint(server.url)).toBe(tls.fingerprint);
    writeFileSync(tls.keyFile, readFileSync(renewed.keyFile));
    await expect.poll(() => reports.join()).toContain(renewed.fingerprint);
    expect(await servedFingerprint(server.url)).toBe(renewed.fingerprint);
  } finally {
    await server.close();
  }
});

test('a connection that never starts its handshake does not hold up closing', async () => {
  const listener = await listen(settingsFor('--lan', '--host=127.0.0.1', '--data', join(folder, 'idle')), () => {});
  const timeouts: unknown[] = [];
  listener.http.on('tlsClientError', ({ code }) => timeouts.push(code));
  connectPlain(Number(new URL(listener.url).port), '127.0.0.1').on('error', () => {});
  await once(listener.http, 'connection');
  await listener.close();
  expect(timeouts).not.toContain('ERR_TLS_HANDSHAKE_TIMEOUT');
});
