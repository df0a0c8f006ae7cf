import { spawn } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { packagePath } from '../../supabase/local/package-paths.ts';
import { watch } from '../support/process.ts';
import { expectMainJob } from '../support/run-main-job.ts';
import { temporaryFolder } from '../support/server.ts';

vi.setConfig({ testTimeout: 600_000 });

const folder = temporaryFolder();
const clone = join(folder, 'clone');
const { version } = JSON.parse(readFileSync(packagePath('package.json'), 'utf8'));
// As in a person's own terminal: without what `npm run` and Vitest add.
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_(package|lifecycle|config_local)|NODE_(ENV|PATH)|DATABASE_URL|SMTP_URL)/.test(name),
  ),
);

async function run(cwd: string, command: string, ...args: string[]) {
  const child = watch(spawn(command, args, { cwd, env }));
  if ((await child.exited) !== 0) throw new Error(`${command} ${args.join(' ')} failed:\n${child.output()}`);
  return child.output();
}

// The working tree rather than its last commit, so that a change can be tested before it is committed.
beforeAll(async () => {
  const files = await run(packagePath(''), 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard');
  for (const file of files.split('\0').filter((path) => path && existsSync(packagePath(path)))) {
    cpSync(packagePath(file), join(clone, file));
  }
  await run(clone, 'git', 'init');
  await run(clone, 'git', 'add', '.');
  await run(clone, 'git', '-c', 'user.name=Test', '-c', 'user.email=test@example.com', 'commit', '-m', 'Test');
});
afterAll(() => rmSync(folder, { recursive: true }));

async function expectWorking(command: string, home: string) {
  expect(await run(folder, command, '--version')).toBe(`${version}\n`);
  expect(await run(folder, command, '--help')).toContain('--lan');

  const dataDir = join(home, 'data');
  const args = ['--lan', '--host=127.0.0.1', '--port=0', '--tiles=none', '--data', dataDir];
  const samen = watch(spawn(command, args, { cwd: folder, env }));
  try {
    const [url] = await samen.printed(/https:\/\/127\.0\.0\.1:\d+/);
    await expectMainJob(url, join(dataDir, 'lan-certificate.pem'));
    expect(statSync(dataDir).mode & 0o777).toBe(0o700);
  } finally {
    await samen.stop();
  }
  expect(await samen.exited).toBe(0);
  await run(folder, command, 'backup', join(home, 'samen.backup'), '--data', dataDir);
  expect(statSync(join(home, 'samen.backup')).size).toBeGreaterThan(0);
}

test('a fresh clone builds once, and packs a tarball that works with one other package', async () => {
  const packed = await run(clone, 'npm', 'pack', '--pack-destination', folder);
  expect(packed.match(/(Installing|Building).*…/g)).toEqual([
    'Installing packages…',
    'Building the app…',
    'Building the server…',
  ]);
  expect(await run(clone, 'npm', 'start', '--silent', '--', '--version')).toBe(`${version}\n`);

  const home = join(folder, 'from-tarball');
  await run(folder, 'npm', 'install', '--global', '--prefix', home, `./samen-${version}.tgz`);
  const installed = join(home, 'lib/node_modules/samen');
  expect(readdirSync(join(installed, 'node_modules'))).toEqual(['@electric-sql']);
  const read = (path: string) => readFileSync(join(installed, path), 'utf8');
  expect(read('LICENSE')).toContain('MIT License');
  expect(read('supabase/dist/third-party-notices.txt')).toMatch(/^web-push \S+ \(MPL-2\.0\)$/m);
  for (const text of ['Hippocratic License', 'GeoNames', 'Natural Earth', '\nleaflet ', '\nworld-atlas ']) {
    expect(read('web/dist/third-party-notices.txt')).toContain(text);
  }
  await expectWorking(join(home, 'bin/samen'), home);
});

test('it installs from a git URL', async () => {
  const home = join(folder, 'from-git');
  // Without --install-links, a global install from git leaves a link to a temporary folder that npm then removes.
  await run(folder, 'npm', 'install', '--global', '--install-links', '--prefix', home, `git+file://${clone}`);
  await expectWorking(join(home, 'bin/samen'), home);
});
