#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { exitWith, StartupError } from './errors.ts';
import { packagePath } from './package-paths.ts';
import { readyMessage } from './ready-message.ts';
import { runUntilStopped } from './run-until-stopped.ts';
import { HELP, parseSettings } from './settings.ts';

const args = process.argv.slice(2);

if (args.includes('--help') || args.includes('-h')) {
  console.log(HELP);
} else if (args.includes('--version')) {
  const manifest: unknown = JSON.parse(readFileSync(packagePath('package.json'), 'utf8'));
  console.log(z.object({ version: z.string() }).parse(manifest).version);
} else if (args[0] === 'backup' || args[0] === 'restore') {
  const [command, file, ...flags] = args;
  try {
    if (!file || file.startsWith('-')) throw new StartupError(`Usage: samen ${command} FILE [--data DIR]`);
    const settings = parseSettings(flags, process.env);
    const run =
      command === 'backup'
        ? (await import('./backup/backup.ts')).backup
        : (await import('./backup/restore.ts')).restore;
    await run(settings, file, console.log);
    process.exit(0);
  } catch (error) {
    exitWith(error);
  }
} else {
  await runUntilStopped(async () => {
    const settings = parseSettings(args, process.env);
    // Loaded only now, so that a mistyped flag is answered at once.
    const { startServer } = await import('./server.ts');
    const server = await startServer(settings, { report: console.log });
    console.log(readyMessage(settings, server.url));
    return server;
  });
}
