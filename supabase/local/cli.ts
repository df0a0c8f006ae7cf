import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { packagePath } from './package-paths.ts';
import { runUntilStopped } from './run-until-stopped.ts';
import { HELP, parseSettings } from './settings.ts';

const args = process.argv.slice(2);

if (args.includes('--help') || args.includes('-h')) {
  console.log(HELP);
} else if (args.includes('--version')) {
  const manifest: unknown = JSON.parse(readFileSync(packagePath('package.json'), 'utf8'));
  console.log(z.object({ version: z.string() }).parse(manifest).version);
} else {
  await runUntilStopped(async () => {
    const settings = parseSettings(args, process.env);
    // Loaded only now, so that a mistyped flag is answered at once.
    const { startServer } = await import('./server.ts');
    const server = await startServer(settings, { report: console.log });
    console.log(`Samen is ready at ${server.url}`);
    return server;
  });
}
