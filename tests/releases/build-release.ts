import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath } from '../../supabase/local/package-paths.ts';

const COMMIT = '47a2254';

export const inRelease = (path: string) => join(packagePath('.releases'), COMMIT, path);

/** Builds the first release from git history, with its own lock file and build script. Later runs find it built. */
export default function buildRelease() {
  if (existsSync(inRelease('supabase/dist/cli.js'))) return;
  const git = (...args: string[]) => execFileSync('git', args, { cwd: packagePath(''), maxBuffer: Infinity });
  try {
    git('cat-file', '-e', COMMIT);
  } catch {
    throw new Error(`These tests need commit ${COMMIT}. In a shallow clone, run: git fetch --unshallow`);
  }
  const cwd = inRelease('');
  mkdirSync(cwd, { recursive: true });
  execFileSync('tar', ['-x'], { cwd, input: git('archive', COMMIT) });
  execFileSync('npm', ['run', '--silent', 'prestart'], { cwd, stdio: 'inherit' });
}
