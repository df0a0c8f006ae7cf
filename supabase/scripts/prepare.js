// Installs and builds whatever is missing or out of date, so that one command works on a fresh clone.
// Plain JavaScript without imports from packages: it runs before any are installed.
import { spawnSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

function changedAt(path) {
  return statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

function run(notice, command) {
  console.log(notice);
  const { status } = spawnSync(command, { shell: true, stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
}

if (changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json')) {
  run('Installing packages…', 'npm ci --include=dev --no-audit --no-fund --loglevel=error');
}

const sources = readdirSync('web', { recursive: true }).filter((path) => !/^(dist|node_modules)\b/.test(path));
const builtAt = changedAt('web/dist/index.html');
if (['package-lock.json', ...sources.map((path) => join('web', path))].some((path) => changedAt(path) > builtAt)) {
  run('Building the app…', 'npm run --silent build -- --logLevel warn');
}
