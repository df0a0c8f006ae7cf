import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import { PUBLIC_KEY } from '../../supabase/local/auth/tokens.ts';
import { packagePath } from '../../supabase/local/package-paths.ts';
import type { Settings } from '../../supabase/local/settings.ts';

// `npm test` has just built the server, and the build starts in half the time that the source takes.
const CLI = process.env.SAMEN_TEST_BUILT
  ? [packagePath('supabase/dist/cli.js')]
  : ['--import', 'tsx', packagePath('supabase/local/cli.ts')];
// Optimising PGlite's WebAssembly takes longer than these processes live.
const NO_OPTIMISING = '--liftoff-only';

/** Runs the `samen` command as a process of its own. */
export function runSamen(args: string[], env: NodeJS.ProcessEnv = {}) {
  const child = spawn(process.execPath, [NO_OPTIMISING, ...CLI, ...args], {
    cwd: packagePath(''),
    env: { ...process.env, DATABASE_URL: '', SMTP_URL: '', ...env },
  });
  return watch(child);
}

/** Runs a command such as `samen accounts` to its end, on the database that these settings name. */
export async function command(
  { dataDir, databaseUrl = '' }: Pick<Settings, 'dataDir' | 'databaseUrl'>,
  args: string[],
  env: NodeJS.ProcessEnv = {},
) {
  const samen = runSamen([...args, '--data', dataDir], { DATABASE_URL: databaseUrl, PUSH_CONTACT: '', ...env });
  return { status: await samen.exited, output: samen.output().trim() };
}

/** Follows what a process prints, and when it ends. */
export function watch(child: ChildProcessWithoutNullStreams) {
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
  const exited = once(child, 'close').then(([code]) => code as number | null);

  async function printed(pattern: RegExp) {
    while (!pattern.test(output)) {
      const ended = await Promise.race([once(child.stdout, 'data').then(() => false), exited.then(() => true)]);
      if (ended && !pattern.test(output)) throw new Error(`Samen ended without printing ${pattern}:\n${output}`);
    }
    return pattern.exec(output)!;
  }

  return {
    exited,
    printed,
    pid: child.pid!,
    output: () => output,
    ready: async () => ({ url: (await printed(/ready at (\S+)\n/))[1]!, key: PUBLIC_KEY }),
    stop(signal: NodeJS.Signals = 'SIGTERM') {
      child.kill(signal);
      return exited;
    },
  };
}
