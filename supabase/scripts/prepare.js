// Installs and builds whatever is missing or out of date, so that one command works on a fresh clone.
// Plain JavaScript without imports from packages: it runs before any are installed.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

function changedAt(path) {
  return statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

function run(notice, command, output = 'inherit') {
  console.log(notice);
  const { status } = spawnSync(command, { shell: true, stdio: ['inherit', output, 'inherit'] });
  if (status !== 0) process.exit(status ?? 1);
}

function isOutdated(built, folders) {
  const sources = folders.flatMap((folder) =>
    readdirSync(folder, { recursive: true })
      .filter((path) => !/^(dist|node_modules)\b/.test(path))
      .map((path) => join(folder, path)),
  );
  const builtAt = changedAt(built);
  return ['package-lock.json', ...sources].some((path) => changedAt(path) > builtAt);
}

// As npm's `prepare` step this follows an install, which it must not undo.
const needsPackages =
  process.env.npm_lifecycle_event === 'prepare'
    ? !existsSync('node_modules/vite')
    : changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json');

if (needsPackages) {
  // Without scripts, or it would run this file again. The flags of an outer npm command are inherited.
  const flags = '--include=dev --ignore-scripts --global=false --dry-run=false --no-audit --no-fund --loglevel=error';
  run('Installing packages…', `npm ci ${flags}`);
}
if (isOutdated('web/dist/index.html', ['web', 'supabase/scripts'])) {
  run('Building the app…', 'npm run --silent build -- --logLevel warn');
}
if (isOutdated('supabase/dist/cli.js', ['supabase/local', 'supabase/functions', 'supabase/scripts'])) {
  // Rolldown lists its chunks at every log level. Its errors go to stderr.
  run('Building the server…', 'npm run --silent build:server', 'ignore');
}
