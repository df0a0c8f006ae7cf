import { once } from 'node:events';
import { readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { createServer, type RequestListener, request, type Server } from 'node:http';
import { createServer as createHttpsServer } from 'node:https';
import { join } from 'node:path';
import { connect } from 'node:tls';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { packagePath } from '../../supabase/local/package-paths.ts';
import { freePort } from '../support/free-port.ts';
import { command, runSamen } from '../support/process.ts';
import { expectMainJob } from '../support/run-main-job.ts';
import { copyEmptyDatabase, temporaryFolder } from '../support/server.ts';
import { startPebble } from './pebble.ts';

const folder = temporaryFolder();
const FAILED = /Samen tries again in .*\n/;
let pebble: Awaited<ReturnType<typeof startPebble>>;

beforeAll(async () => {
  pebble = await startPebble(folder);
  vi.stubEnv('NODE_OPTIONS', `--import=${pathToFileURL(packagePath('tests/certificates/contained.js')).href}`);
  vi.stubEnv('NODE_EXTRA_CA_CERTS', pebble.trustFile);
  for (const name of Object.keys(process.env)) if (/_proxy$/i.test(name)) vi.stubEnv(name, undefined);
});

afterAll(async () => {
  vi.unstubAllEnvs();
  await pebble?.stop();
  rmSync(folder, { recursive: true });
});

async function site(name: string, directory = pebble.directory) {
  const [dataDir, port] = [join(folder, name), await freePort()];
  await copyEmptyDatabase(dataDir);
  const ports = [`--port=${port}`, `--http-port=${pebble.httpPort}`];
  const flags = [
    `--domain=${name}`,
    `--acme-directory=${directory}`,
    '--host=127.0.0.1',
    `--data=${dataDir}`,
    ...ports,
  ];
  return {
    url: `https://${name}:${port}`,
    port,
    recordFile: () =>
      join(
        dataDir,
        readdirSync(dataDir).find((file) => file.startsWith('certificate-'))!,
      ),
    start(...more: string[]) {
      const samen = runSamen([...flags, '--tiles=none', ...more]);
      onTestFinished(async () => {
        await samen.stop('SIGKILL');
      });
      return samen;
    },
    check: async () => (await command({ dataDir }, ['check'])).output,
    /** Of the certificate being served, which must be Pebble's and for this name. */
    async serial() {
      const socket = connect({ host: '127.0.0.1', port, servername: name, ca: pebble.roots });
      await once(socket, 'secureConnect');
      const { serialNumber } = socket.getPeerCertificate();
      socket.destroy();
      return serialNumber;
    },
  };
}

async function plain(path: string, method = 'GET') {
  const options = { host: '127.0.0.1', port: pebble.httpPort, agent: false, headers: { host: 'elsewhere.test' } };
  const [response] = await once(request({ ...options, path, method }).end(), 'response');
  return [response.resume().statusCode, response.headers.location];
}

async function occupy(server: Server, port: number, host = '127.0.0.1') {
  await once(server.listen(port, host), 'listening');
  onTestFinished(async () => {
    server.closeAllConnections();
    await once(server.close(), 'close');
  });
}

/** For what Pebble cannot do: stay silent, or hold a client to a limit. */
async function otherAuthority(answer: RequestListener) {
  const port = await freePort();
  const server = createHttpsServer(pebble.tls, answer);
  await occupy(server, port);
  return { server, directory: `https://127.0.0.1:${port}/dir` };
}

test('a name gets a certificate, people share over it, and a restart needs no new one', async () => {
  await pebble.point('home.test', '127.0.0.1');
  const home = await site('home.test');
  const samen = home.start('--signups=open');
  expect((await samen.ready()).url).toBe(home.url);
  expect(samen.output()).toMatch(/for home\.test\. With --domain you accept its terms: data:text/);
  const serial = await home.serial();
  await expectMainJob(home.url, pebble.trustFile);
  expect(await home.check()).toMatch(/^ok +Address.*\nok +Certificate +Trusted/);
  expect(statSync(home.recordFile()).mode & 0o777).toBe(0o600);

  expect(await plain('/join?a=1')).toEqual([308, `${home.url}/join?a=1`]);
  expect(await plain('http://elsewhere.test/')).toEqual([308, `${home.url}/`]);
  expect(await plain('/functions/v1/track', 'POST')).toEqual([403, undefined]);
  expect(await plain('/.well-known/acme-challenge/unknown')).toEqual([404, undefined]);
  expect(await samen.stop()).toBe(0);

  const again = home.start();
  await again.ready();
  expect(await home.serial()).toBe(serial);
  await again.stop();
  expect(again.output()).not.toContain('Asking');

  writeFileSync(home.recordFile(), '{"accountKey":"-----BEG');
  await home.start().ready();
  expect(await home.serial()).not.toBe(serial);
});

test('a failed renewal keeps the former certificate and is reported, and a later one needs no restart', async () => {
  await pebble.point('renewed.test', '127.0.0.1');
  const renewed = await site('renewed.test');
  const samen = renewed.start();
  await samen.ready();
  const serial = await renewed.serial();

  await pebble.restart();
  await pebble.point('renewed.test', '127.0.0.2');
  process.kill(samen.pid, 'SIGUSR2');
  await samen.printed(FAILED);
  const report = 'Renewing the certificate failed\\. The former one stays in use, and is valid until [\\d-]+\\. Port:';
  expect(samen.output()).toMatch(new RegExp(report));
  expect(await renewed.serial()).toBe(serial);
  expect(await renewed.check()).toMatch(new RegExp(`^FIX +Certificate +${report}`, 'm'));

  await pebble.point('renewed.test', '127.0.0.1');
  process.kill(samen.pid, 'SIGUSR2');
  await samen.printed(/tries again[^]*Certificate for renewed\.test/);
  expect(await renewed.serial()).not.toBe(serial);
  expect(await renewed.check()).not.toContain('Renewing');
});

test.each([
  ['unknown.test', undefined, /yet\. DNS: unknown\.test has no public address/],
  ['closed.test', '127.0.0.2', /yet\. Port: the authority cannot reach port 80 of closed\.test/],
  ['taken.test', '127.0.0.3', /yet\. DNS or port: another server answers/],
  ['blocked.test', '127.0.0.1', /yet\. Name: the authority does not certify blocked\.test/],
] as const)('a refusal of %s names its cause', async (name, ip, cause) => {
  if (ip) await pebble.point(name, ip);
  await occupy(
    createServer((_request, response) => response.writeHead(404).end()),
    pebble.httpPort,
    '127.0.0.3',
  );
  const refused = await site(name);
  const samen = refused.start();
  await samen.printed(FAILED);
  expect(samen.output()).toMatch(cause);
  expect(await refused.check()).toMatch(cause);
  expect(await plain('/')).toEqual([503, undefined]);
  expect(await samen.stop()).toBe(0);
  expect(samen.output()).not.toContain('ready');
});

test('a restart after a repair gets the certificate at once', async () => {
  const late = await site('late.test');
  const samen = late.start();
  await samen.printed(FAILED);
  await samen.stop();
  await pebble.point('late.test', '127.0.0.1');
  await late.start().ready();
  expect(await late.serial()).toBeTruthy();
});

test('Ctrl-C ends an order, and a server that keeps dying in one stops asking', async () => {
  const silent = await otherAuthority(() => {});
  const looping = await site('looping.test', silent.directory);
  for (const signal of ['SIGINT', 'SIGKILL', 'SIGKILL', 'SIGKILL'] as const) {
    const samen = looping.start();
    await once(silent.server, 'request');
    expect(await samen.stop(signal)).toBe(signal === 'SIGINT' ? 0 : null);
  }
  await looping.start().printed(/The last orders were interrupted\.\nSamen tries again in \d+ min/);
});

test("an authority's Retry-After holds across a restart", async () => {
  let orders = 0;
  const strict = await otherAuthority(({ method }, response) => {
    const headers = { 'content-type': 'application/json', 'replay-nonce': 'nonce' };
    const directory = { newNonce: strict.directory, newAccount: strict.directory };
    if (method !== 'POST') return void response.writeHead(200, headers).end(JSON.stringify(directory));
    orders += 1;
    const problem = { type: 'urn:ietf:params:acme:error:rateLimited', detail: 'too many\n\u001B[2J' };
    response.writeHead(429, { ...headers, 'retry-after': 30 * 3600 }).end(JSON.stringify(problem));
  });
  const limited = await site('limited.test', strict.directory);
  for (let run = 0; run < 2; run += 1) {
    const samen = limited.start();
    await samen.printed(/Limit: .* says: too many \[2J\nSamen tries again in 30 hours/);
    await samen.stop();
  }
  expect(orders).toBe(1);
});

test('an authority that is not there is told apart from one that refuses', async () => {
  const alone = await site('alone.test', `https://127.0.0.1:${await freePort()}/dir`);
  await alone.start().printed(/Connection: Samen cannot reach 127\.0\.0\.1:\d+ \(ECONNREFUSED\)/);
});

test('a port in use is named, and nothing is ordered', async () => {
  await occupy(createServer(), pebble.httpPort);
  const samen = (await site('second.test')).start();
  expect(await samen.exited).toBe(1);
  expect(samen.output()).toMatch(new RegExp(`^Port ${pebble.httpPort} is in use\\. Stop the web server.*\n$`));
});
