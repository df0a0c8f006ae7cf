import { once } from 'node:events';
import { mkdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { StartupError } from '../../supabase/local/errors.ts';
import { parseSettings } from '../../supabase/local/settings.ts';
import { signInAgain, signUp } from '../support/people.ts';
import { runSamen } from '../support/process.ts';
import { temporaryFolder } from '../support/server.ts';

const folder = temporaryFolder();
afterAll(() => rmSync(folder, { recursive: true }));

async function refusal(args, env?) {
  const samen = runSamen(['--data', join(folder, 'unused'), '--port=0', ...args], env);
  expect(await samen.exited).toBe(1);
  return samen.output().trim();
}

test.each([
  [['--port', 'eighty'], '--port needs a whole number from 0 to 65535, not "eighty".'],
  [['--port', '70000'], '--port needs a whole number from 0 to 65535, not "70000".'],
  [['--data', ''], '--data needs a value.'],
  [['--auth-rate-limit', '0'], expect.stringMatching(/^--auth-rate-limit needs a whole number.*$/)],
  [['--tiles', 'https://example.com/map'], expect.stringMatching(/^--tiles needs .*$/)],
])('%j is refused in one line', (args, line) => {
  expect(() => parseSettings(args, {})).toThrow(StartupError);
  expect(() => parseSettings(args, {})).toThrow(expect.objectContaining({ message: line }));
});

test('an unknown flag is refused in one line', async () => {
  expect(await refusal(['--prot', '80'])).toBe("Unknown option '--prot'. See --help.");
});

test('a bad DATABASE_URL is refused without repeating its password', async () => {
  const line = await refusal([], { DATABASE_URL: 'mysql://anna:hunter2@localhost/samen' });
  expect(line).toBe('DATABASE_URL must look like postgres://user:password@host/database.');
});

test('a port in use is refused in one line', async () => {
  const taken = createServer().listen(0, '127.0.0.1');
  await once(taken, 'listening');
  const { port } = taken.address() as AddressInfo;
  expect(await refusal([`--port=${port}`])).toBe(`Port ${port} is in use. Choose another with --port.`);
  taken.close();
});

test('a data folder that is a file is refused in one line', async () => {
  writeFileSync(join(folder, 'file'), '');
  expect(await refusal(['--data', join(folder, 'file')])).toMatch(/^Cannot use .* as the data folder .*$/);
});

test('--help and --version answer without starting', async () => {
  const [help, version] = [runSamen(['--help']), runSamen(['--version'])];
  expect(await Promise.all([help.exited, version.exited])).toEqual([0, 0]);
  expect(help.output()).toMatch(/backup FILE.*restore FILE.*--auth-rate-limit/s);
  expect(version.output()).toMatch(/^\d+\.\d+\.\d+\n$/);
});

test('a first start shows progress, keeps its folder to itself, and keeps accounts and tokens over a kill', async () => {
  // Longer than a socket's path may be, and with what a killed first start leaves behind.
  const dataDir = join(folder, 'long name '.repeat(12), 'data');
  mkdirSync(join(dataDir, 'database.new'), { recursive: true });
  writeFileSync(join(dataDir, 'database.new', 'PG_VERSION'), '18');
  const args = ['--port=0', '--data', dataDir];

  const first = runSamen(args);
  const server = await first.ready();
  expect(first.output()).toContain('First start');
  expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:/);
  expect((await fetch(`${server.url}/healthz`)).status).toBe(200);
  expect(statSync(dataDir).mode & 0o777).toBe(0o700);
  expect(await refusal(args)).toMatch(/^Another Samen is using .*$/);
  const anna = await signUp(server, 'Anna');
  await first.stop('SIGKILL');

  const second = runSamen(args);
  const restarted = await second.ready();
  expect(await (await signInAgain(restarted, anna)).call('get_overview')).toMatchObject({
    me: { display_name: 'Anna' },
  });
  const headers = { authorization: `Bearer ${anna.token}` };
  expect((await fetch(`${restarted.url}/rest/v1/rpc/get_overview`, { method: 'POST', headers })).status).toBe(200);
  expect(await second.stop()).toBe(0);
});
