// `npm run test:hosting` brings Postgres and the Supabase CLI.
import { execFile } from 'node:child_process';
import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import pg from 'pg';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { migrate, shippedMigrations } from '../../supabase/local/database/migrate.ts';
import { packagePath } from '../../supabase/local/package-paths.ts';
import { createPostgresDatabase, startTestServer, temporaryFolder, type TestServer } from '../support/server.ts';

/** The files that lean most on rights. SAMEN_DB_TESTS=tests/db runs them all. */
const DB_TESTS = process.env.SAMEN_DB_TESTS?.split(',') ?? [
  'the-catalogue',
  'people-can-take',
  'pings-carry',
  'a-lost-phone',
];

const database = await createPostgresDatabase(process.env.TEST_DATABASE_URL!);
const asMigrator = Object.assign(new URL(database.url), { username: 'samen_migrator', search: 'sslmode=disable' }).href;
const project = temporaryFolder();
let server: TestServer;

async function run(command: string, args: string[], env = {}) {
  const options = { cwd: packagePath(''), env: { ...process.env, ...env }, maxBuffer: 2 ** 26 };
  return promisify(execFile)(command, args, options).catch((error) => {
    throw new Error(`${command} failed:\n${error.stdout}${error.stderr}`);
  });
}

beforeAll(async () => {
  const pool = new pg.Pool({ connectionString: database.url });
  await migrate({ pool, embedded: false }, () => {}, []).finally(() => pool.end());
  await run('psql', [database.url, '-v', 'ON_ERROR_STOP=1', '-f', 'tests/hosting/like-supabase.sql']);
  cpSync(packagePath('supabase'), join(project, 'supabase'), { recursive: true });
  const quiet = {
    DO_NOT_TRACK: '1',
    SUPABASE_NO_UPDATE_NOTIFIER: '1',
    HOME: project,
    SAMEN_SITE_URL: 'https://samen.example',
  };
  await run('supabase', ['db', 'push', '--yes', '--workdir', project, '--db-url', asMigrator], quiet);
  // It stands in for Supabase's Auth, PostgREST and Realtime.
  server = await startTestServer({ databaseUrl: database.url });
});

afterAll(async () => {
  await server?.close();
  await database.drop();
  rmSync(project, { recursive: true });
});

test('supabase db push applies every migration, as a role that is no superuser', async () => {
  const applied = await server.sql('select version from supabase_migrations.schema_migrations order by 1');
  expect(applied).toEqual(shippedMigrations().map(({ version }) => ({ version })));
  const owners =
    await server.sql(`select distinct rolname, rolsuper from pg_proc join pg_roles on pg_roles.oid = proowner
    where pronamespace::regnamespace::text in ('public', 'private')`);
  expect(owners).toEqual([{ rolname: 'samen_migrator', rolsuper: false }]);
});

test('the database tests pass against it, pointed at by URL', { timeout: 1_800_000 }, async () => {
  const target = { TEST_SUPABASE_URL: server.url, TEST_SUPABASE_KEY: server.key, TEST_SUPABASE_DB_URL: database.url };
  const { stdout } = await run('npx', ['vitest', 'run', '--no-color', ...DB_TESTS], target);
  expect(stdout).toMatch(/Tests +\d\d+ passed/);
  expect(await server.sql('select from auth.users')).not.toEqual([]);
});

test('the scheduled jobs run, and call the notify function only when there is work', async () => {
  await run('psql', [asMigrator, '-v', 'supabase_url=https://project.example', '-f', 'supabase/cron.sql']);
  const jobs = await server.sql('select command from cron.job');
  const runJobs = () =>
    run('psql', [asMigrator, '-v', 'ON_ERROR_STOP=1', ...jobs.flatMap(({ command }) => ['-c', command])]);
  await runJobs();
  await server.sql("delete from private.notices; select public.keep_push_keys('a', 'b')");
  await runJobs();
  expect(jobs).toHaveLength(3);
  expect(await server.sql('table net.requests')).toEqual([{ url: 'https://project.example/functions/v1/notify' }]);
});

test('a Samen server refuses a database that belongs to Supabase', async () => {
  await server.sql('create table auth.schema_migrations ()');
  await expect(startTestServer({ databaseUrl: database.url })).rejects.toThrow('This is a Supabase database');
});
