import { spawn } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { type Server, test as base } from '../browser/fixtures.ts';
import { watch } from '../support/process.ts';
import { startTestServer, temporaryFolder } from '../support/server.ts';
import { inRelease } from './build-release.ts';

/** The first release's `samen` command. */
function runRelease(...args: string[]) {
  const env = { ...process.env, DATABASE_URL: '', SMTP_URL: '' };
  return watch(spawn(process.execPath, ['--liftoff-only', inRelease('supabase/dist/cli.js'), ...args], { env }));
}

interface Release {
  url: string;
  key: string;
  /** A temporary folder that lasts as long as the test. */
  folder: string;
  stop: () => Promise<unknown>;
  /** Stops the release, and returns the file that its `samen backup` has written. */
  backUp: () => Promise<string>;
  /** Stops the release, and starts today's server at the same address, by default on the same data folder. */
  update: (dataDir?: string) => Promise<Server>;
}

export const test = base.extend<{ release: Release }>({
  /** Today's server, handing out the first release's app. */
  server: [
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, provide) => {
      const server = await startTestServer({ webDir: inRelease('web/dist') });
      await provide(server);
      await server.close();
    },
    { scope: 'worker', timeout: 120_000 },
  ],

  /** The first release's server, on a data folder that it has made itself. */
  release: [
    // oxlint-disable-next-line no-empty-pattern -- As above.
    async ({}, provide) => {
      const folder = temporaryFolder();
      const [ownData, backup] = [join(folder, 'data'), join(folder, 'samen.backup')];
      const running = runRelease('--port=0', '--tiles=none', '--data', ownData);
      const { url, key } = await running.ready();
      let today: Server | undefined;
      await provide({
        url,
        key,
        folder,
        stop: () => running.stop(),
        async backUp() {
          await running.stop();
          const backingUp = runRelease('backup', backup, '--data', ownData);
          expect(await backingUp.exited, backingUp.output()).toBe(0);
          return backup;
        },
        async update(dataDir = ownData) {
          await running.stop();
          today = await startTestServer({ dataDir, databaseUrl: undefined, port: Number(new URL(url).port) });
          return today;
        },
      });
      await running.stop();
      await today?.close();
      rmSync(folder, { recursive: true });
    },
    { timeout: 120_000 },
  ],
});
