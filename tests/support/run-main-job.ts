import { spawn } from 'node:child_process';
import { expect } from 'vitest';
import { packagePath } from '../../supabase/local/package-paths.ts';
import { watch } from './process.ts';

/** The page loads; two people share, one sees the other, and hears of the stop over a WebSocket. */
export async function expectMainJob(url: string, trustedCertificateFile?: string) {
  const job = watch(
    spawn(process.execPath, ['--import', 'tsx', 'tests/support/main-job.ts', url], {
      cwd: packagePath(''),
      env: { ...process.env, NODE_EXTRA_CA_CERTS: trustedCertificateFile },
      timeout: 100_000,
    }),
  );
  await job.exited;
  expect(job.output()).toContain('Shared, seen, pinged and stopped.');
}
