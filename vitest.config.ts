import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['tests/**/*.test.ts'],
    // Each file starts a real server, and a busy machine must not fail a test.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 15_000 } },
    // Files share a process, which loads the server and compiles PGlite once. Each still has its own database.
    isolate: false,
    // The lowest cost that bcrypt takes.
    env: { LITE_AUTH_BCRYPT_COST: '4' },
    // An outside project is one database, which the files cannot share.
    maxWorkers: process.env.TEST_SUPABASE_URL ? 1 : 2,
  },
});
