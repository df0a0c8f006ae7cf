import { createHash, randomBytes } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { PUBLIC_KEY } from '../../supabase/local/auth/tokens.ts';
import { query } from '../../supabase/local/database/database.ts';
import { readSqlFolder } from '../../supabase/local/database/migrate.ts';
import { openDatabase } from '../../supabase/local/database/open.ts';
import { packagePath } from '../../supabase/local/package-paths.ts';
import { type Extras, startServer } from '../../supabase/local/server.ts';
import { parseSettings, type Settings } from '../../supabase/local/settings.ts';

export type TestServer = Awaited<ReturnType<typeof startTestServer>>;

export const temporaryFolder = () => mkdtempSync(join(tmpdir(), 'samen-test-'));

const defaults = () => parseSettings(['--port=0', '--tiles=none', '--auth-rate-limit=1000000'], {});

/** A data folder after its first start. Copying one is much quicker than making one. */
export async function copyEmptyDatabase(dataDir: string) {
  const migrations = JSON.stringify(readSqlFolder(packagePath('supabase/migrations')));
  const cache = packagePath('node_modules/.cache/samen');
  const template = join(cache, createHash('sha256').update(migrations).digest('hex').slice(0, 16));
  if (!existsSync(template)) {
    mkdirSync(cache, { recursive: true });
    const aside = mkdtempSync(`${template}-`);
    await (await openDatabase({ ...defaults(), dataDir: aside }, () => {})).close();
    try {
      renameSync(aside, template);
    } catch {
      // Another test process made it first.
      rmSync(aside, { recursive: true });
    }
  }
  cpSync(template, dataDir, { recursive: true });
}

async function runAsAdmin(adminUrl: string, statement: string) {
  const admin = new pg.Client(adminUrl);
  await admin.connect();
  await admin.query(statement).finally(() => admin.end());
}

export async function createPostgresDatabase(adminUrl: string) {
  const name = `samen_test_${randomBytes(6).toString('hex')}`;
  await runAsAdmin(adminUrl, `create database ${name}`);
  return {
    url: Object.assign(new URL(adminUrl), { pathname: name }).href,
    drop: () => runAsAdmin(adminUrl, `drop database ${name} with (force)`),
  };
}

// The offset is data, because replacing the function at each step would make Postgres plan every query again.
const MAKE_CLOCK_MOVABLE = `do $make$ begin
  create schema if not exists test_clock;
  create sequence if not exists test_clock.offset_us minvalue -9223372036854775808 start 0;
  -- The functions may belong to another role than the one that moves the clock.
  grant usage on schema test_clock to public;
  grant select on test_clock.offset_us to public;
  create or replace function private.now() returns timestamptz language plpgsql set search_path = '' as $$ begin
    return clock_timestamp() + make_interval(secs => (select last_value / 1e6 from test_clock.offset_us));
  end $$;
end $make$`;

export function sqlTools(pool: pg.Pool) {
  const sql = (text: string, values?: unknown[]) => query<pg.QueryResultRow>(pool, text, values);
  let clockOffsetS = 0;
  let isMovable = false;

  /** Moves `private.now()`, the only clock that the SQL reads. */
  async function advanceClock(seconds: number) {
    clockOffsetS += seconds;
    if (!isMovable) await sql(MAKE_CLOCK_MOVABLE);
    isMovable = true;
    await sql(`select setval('test_clock.offset_us', $1)`, [Math.round(clockOffsetS * 1e6)]);
  }

  async function resetClock() {
    if (clockOffsetS !== 0) await advanceClock(-clockOffsetS);
  }

  return { sql, advanceClock, resetClock };
}

/** The real server on a free port, with a database of its own: on TEST_DATABASE_URL if set, else embedded. */
export async function startTestServer(overrides: Partial<Settings> = {}, extras: Extras = {}) {
  const { TEST_DATABASE_URL, SAMEN_WEB_DIR } = process.env;
  const dataDir = overrides.dataDir ?? temporaryFolder();
  const choosesDatabase = 'databaseUrl' in overrides;
  const postgres = TEST_DATABASE_URL && !choosesDatabase ? await createPostgresDatabase(TEST_DATABASE_URL) : undefined;
  const settings = {
    ...defaults(),
    ...(SAMEN_WEB_DIR && { webDir: SAMEN_WEB_DIR }),
    dataDir,
    databaseUrl: postgres?.url,
    ...overrides,
  };
  if (!settings.databaseUrl && !existsSync(join(dataDir, 'database'))) await copyEmptyDatabase(dataDir);

  // Off unless a test brings its own stand-in, so that no test can reach a push service.
  const server = await startServer(settings, { notify: false, ...extras });
  return {
    url: server.url,
    key: PUBLIC_KEY,
    pool: server.pool,
    embedded: !settings.databaseUrl,
    settings,
    ...sqlTools(server.pool),
    async close() {
      await server.close();
      await postgres?.drop();
      if (!overrides.dataDir) rmSync(dataDir, { recursive: true, force: true });
    },
  };
}
