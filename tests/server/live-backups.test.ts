import { mkdirSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { backUpDaily } from '../../supabase/local/backup/automatic.ts';
import { restore } from '../../supabase/local/backup/restore.ts';
import { saveBackup } from '../../supabase/local/backup/save.ts';
import { backupLines } from '../../supabase/local/backup/snapshot.ts';
import { query } from '../../supabase/local/database/database.ts';
import { openEmbedded } from '../../supabase/local/database/embedded.ts';
import { appliedVersions, migrate, shippedMigrations } from '../../supabase/local/database/migrate.ts';
import { openPostgres } from '../../supabase/local/database/postgres.ts';
import { connect } from '../db/helpers/scenes.ts';
import { kindsIn } from '../db/helpers/views.ts';
import { command } from '../support/process.ts';
import { signInAgain, signUp } from '../support/people.ts';
import {
  copyEmptyDatabase,
  createPostgresDatabase,
  startTestServer,
  temporaryFolder,
  type TestServer,
} from '../support/server.ts';

const LAST_RELEASED = '20261229001000';
const folder = temporaryFolder();
const quietly = () => {};
let server: TestServer;

beforeAll(async () => void (server = await startTestServer()));
afterAll(() => server.close().then(() => rmSync(folder, { recursive: true })));

async function restored(file: string) {
  const settings = { ...server.settings, dataDir: `${file}.data`, databaseUrl: undefined };
  await copyEmptyDatabase(settings.dataDir);
  await restore(settings, file, quietly);
  const copy = await startTestServer(settings);
  onTestFinished(() => copy.close());
  return copy;
}

function rowsIn(file: string, table: string) {
  const lines = gunzipSync(readFileSync(file)).toString().trim().split('\n');
  return lines.map((line) => JSON.parse(line)).flatMap((line) => (line.table === table ? line.rows : []));
}

/** Saves a backup, and does something else when it has read the first part of the log. */
async function saveAround(file: string, meanwhile: () => Promise<unknown>) {
  let done: Promise<unknown> | undefined;
  await saveBackup(file, async function* () {
    for await (const line of backupLines(server)) {
      yield line;
      if (line.startsWith('{"table":"private.events"')) await (done ??= meanwhile());
    }
  });
}

const fillLog = (id: string) =>
  server.sql("select private.log_account_event($1, 'exported') from generate_series(1, 1200)", [id]);

test('`samen backup` works while Samen runs, and its file restores', async () => {
  const [anna, bram] = [await signUp(server, 'Anna'), await signUp(server, 'Brám 🚲')];
  const pair = await connect(anna, bram);
  await fillLog(anna.id);
  const file = join(folder, 'live.backup');
  expect(await command(server.settings, ['backup', file])).toEqual({
    status: 0,
    output: expect.stringMatching(/^Saved .*$/),
  });
  const copy = await restored(file);
  expect(await kindsIn(await signInAgain(copy, bram), pair)).toEqual(['paired', 'proposed', 'accepted', 'restored']);
  const kept = "select id from private.events where kind = 'exported' order by id";
  expect(await copy.sql(kept)).toEqual(await server.sql(kept));
});

test('a Stop gets through in the middle of a backup, which holds the moment at which it began', async () => {
  const [anna, bram] = [await signUp(server, 'Anna'), await signUp(server, 'Bram')];
  await fillLog(anna.id);
  const pair = await connect(anna, bram);
  const file = join(folder, 'moment.backup');
  await saveAround(file, async () => {
    await anna.call('stop_share', pair);
    await connect(anna, await signUp(server, 'Cleo'));
  });
  const ofPair = (table: string) => rowsIn(file, table).filter(({ pair_id }) => pair_id === pair.pair_id);
  expect(ofPair('private.events').map(({ kind }) => kind)).toEqual(['paired', 'proposed', 'accepted']);
  expect([ofPair('private.shares').length, ofPair('private.last_shares').length]).toEqual([1, 0]);
  expect(await (await restored(file)).sql("select from private.profiles where display_name = 'Cleo'")).toEqual([]);
});

test('an account that is deleted during a backup is in it with its whole log, or not at all', async () => {
  const leaver = await signUp(server, 'Leaver');
  await fillLog(leaver.id);
  const file = join(folder, 'leaver.backup');
  await saveAround(file, () => leaver.call('delete_account'));
  expect([
    rowsIn(file, 'auth.users').filter(({ id }) => id === leaver.id).length,
    rowsIn(file, 'private.events').filter(({ account_id }) => account_id === leaver.id).length,
  ]).toEqual(server.embedded ? [0, 0] : [1, 1201]);
});

test('a backup that is given up leaves no file, and lets go of the database', async () => {
  const [stopping, dir] = [new AbortController(), join(folder, 'given-up')];
  mkdirSync(dir);
  async function* interrupted() {
    for await (const line of backupLines(server)) {
      if (line.startsWith('{"table"')) stopping.abort();
      yield line;
    }
  }
  await expect(saveBackup(join(dir, 'file'), interrupted, stopping.signal)).rejects.toThrow('Could not save');
  expect(readdirSync(dir)).toEqual([]);
  expect(await server.sql("select name from pg_cursors where name like 'backup%'")).toEqual([]);
});

test('there is one automatic backup a day, and only the oldest of its own make way', async () => {
  const dir = join(folder, 'daily');
  mkdirSync(dir);
  const onDay = (day: number) => `samen-auto-2026-03-${String(day).padStart(2, '0')}.backup`;
  const days = (from: number, to: number) => Array.from({ length: to - from + 1 }, (_, index) => onDay(from + index));
  const others = ['notes.txt', 'samen-2020-01-01.backup', `${onDay(1)}.gpg`];
  const leftByCrash = `${onDay(1)}.0123abcd.unfinished`;
  for (const name of [...days(1, 15), ...others, leftByCrash]) writeFileSync(join(dir, name), '');
  utimesSync(join(dir, leftByCrash), 0, 0);

  const reports: string[] = [];
  const backUpAt = (time: string) => backUpDaily(server, dir, (line) => reports.push(line), { now: new Date(time) });
  for (const time of ['2026-03-16T09:00Z', '2026-03-16T23:00Z', '2026-03-17T08:00Z']) await backUpAt(time);
  expect(reports).toHaveLength(2);
  expect(readdirSync(dir).sort()).toEqual([...days(4, 17), ...others].sort());
  await backUpAt('1970-01-01T00:00Z');
  expect(readdirSync(dir)).toContain('samen-auto-1970-01-01.backup');
});

test('a server makes its daily backup when it starts, and goes on serving if that fails', async () => {
  const backupsDir = join(folder, 'at-start');
  const saved = await new Promise<string>((report) => {
    const starting = startTestServer({ backupsDir }, { report: (line) => line.startsWith('Saved') && report(line) });
    onTestFinished(async () => (await starting).close());
  });
  expect(saved).toMatch(/at-start\/samen-auto-[\d-]{10}\.backup\.$/);

  writeFileSync(join(folder, 'a-file'), '');
  const errors = vi.spyOn(console, 'error');
  onTestFinished(() => errors.mockRestore());
  const reported = new Promise((resolve) =>
    errors.mockImplementation((line) => /daily backup/.test(line) && resolve(line)),
  );
  const failing = await startTestServer({ backupsDir: join(folder, 'a-file') });
  onTestFinished(() => failing.close());
  expect(await reported).toMatch(/^The daily backup failed\. .*a-file \(EEXIST\): a file is in the way\..*$/);
  expect((await fetch(`${failing.url}/healthz`)).status).toBe(200);
});

test('an update waits for its backup, and that backup restores', async () => {
  const { TEST_DATABASE_URL } = process.env;
  const postgres = TEST_DATABASE_URL ? await createPostgresDatabase(TEST_DATABASE_URL) : undefined;
  onTestFinished(() => postgres?.drop());
  const settings = { dataDir: join(folder, 'released'), databaseUrl: postgres?.url };
  const released = shippedMigrations().filter(({ version }) => version <= LAST_RELEASED);
  const open = () => (postgres ? openPostgres(postgres.url) : openEmbedded(settings.dataDir, async () => {}, quietly));
  const before = await open();
  await migrate(before, quietly, released);
  await query(before.pool, "insert into auth.users (id, email) values (gen_random_uuid(), 'anna@example.com')");
  await before.close();

  writeFileSync(join(folder, 'in-the-way'), '');
  await expect(startTestServer({ ...settings, backupsDir: join(folder, 'in-the-way') })).rejects.toThrow(
    /a file is in the way\. The database was not updated\.$/,
  );
  expect((await command(settings, ['accounts'])).output).toMatch(/^This database is from an older Samen\..*$/);
  const after = await open();
  expect(await appliedVersions(after.pool).finally(after.close)).toHaveLength(released.length);

  const backupsDir = join(folder, 'before-update');
  await (await startTestServer({ ...settings, backupsDir })).close();
  const file = join(
    backupsDir,
    readdirSync(backupsDir).find((name) => name.includes('-before-'))!,
  );
  const [header] = gunzipSync(readFileSync(file)).toString().split('\n');
  expect(JSON.parse(header!)).toMatchObject({ samen_backup: 1, migrations: released.map(({ version }) => version) });
  expect(await (await restored(file)).sql('select email from auth.users')).toEqual([{ email: 'anna@example.com' }]);
});
