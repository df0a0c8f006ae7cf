import { copyFileSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { runUpkeep } from '../../supabase/local/database/upkeep.ts';
import { appliedVersions, migrate, shippedMigrations } from '../../supabase/local/database/migrate.ts';
import { connect, DAY_S, GHENT, LEUVEN } from '../db/helpers/scenes.ts';
import { look } from '../db/helpers/views.ts';
import { connect as newClient, signInAgain, signUp } from '../support/people.ts';
import { startTestServer, temporaryFolder, type TestServer } from '../support/server.ts';

const PUBLISHES = Number(process.env.SAMEN_PUBLISHES ?? 2000);
const MIB = 1024 * 1024;

let server: TestServer;
let dataDir: string;
const start = async () => (server = await startTestServer({ dataDir, databaseUrl: undefined }));

async function startEmpty() {
  dataDir = temporaryFolder();
  await start();
}

async function startSharing() {
  await startEmpty();
  const [anna, bram] = [await signUp(server, 'Anna'), await signUp(server, 'Bram')];
  return { anna, bram, pair: await connect(anna, bram, { duration_s: DAY_S }) };
}

afterEach(async () => {
  vi.restoreAllMocks();
  await server.close();
  rmSync(dataDir, { recursive: true });
});

function files() {
  const paths = readdirSync(dataDir, { recursive: true, encoding: 'utf8' }).map((path) => join(dataDir, path));
  return paths.filter((path) => statSync(path).isFile());
}

const folderSize = () => files().reduce((sum, path) => sum + statSync(path).size, 0);

function filesHolding(...forms: (Buffer | string)[]) {
  return files().filter((path) => {
    const content = readFileSync(path);
    return forms.some((form) => content.includes(form));
  });
}

const isOnDisk = (coordinate: number) =>
  filesHolding(Buffer.from(new Float64Array([coordinate]).buffer), String(coordinate)).length > 0;

/** Rings the server's own timer, to spare the wait. Resolves when the job has run and set its next timer. */
async function ring(timers, restMs: number) {
  const latest = () => timers.mock.calls.findLastIndex(([run, ms]) => ms === restMs && run.name === 'run');
  const index = latest();
  clearTimeout(timers.mock.results[index].value);
  timers.mock.calls[index][0]();
  await expect.poll(latest, { timeout: 100_000 }).toBeGreaterThan(index);
}

test('after a stop, upkeep runs by itself and leaves no trace of the position or the meeting point', async () => {
  const timers = vi.spyOn(globalThis, 'setTimeout');
  const { anna, bram, pair } = await startSharing();
  await anna.call('publish_position', GHENT);
  await anna.call('set_meeting_point', { ...pair, ...LEUVEN });
  await look(bram, pair);
  await runUpkeep(server, false);
  expect([isOnDisk(GHENT.lat), isOnDisk(LEUVEN.lat)]).toEqual([true, true]);

  await bram.call('stop_share', pair);
  await ring(timers, 60_000);
  expect([GHENT.lat, GHENT.lon, LEUVEN.lat].some(isOnDisk)).toBe(false);
});

test("a deleted account's address and names leave the folder by themselves", async () => {
  const timers = vi.spyOn(globalThis, 'setTimeout');
  const { anna, bram } = await startSharing();
  const leaver = await signUp(server, 'Wilhelmina');
  const traces = [leaver.email, 'Wilhelmina', 'Quirijntje'];
  await leaver.call('set_profile', { display_name: 'Quirijntje' });
  await leaver.call('unpair', await connect(leaver, anna));
  await connect(leaver, bram);
  await newClient(server).auth.resetPasswordForEmail(leaver.email);
  await runUpkeep(server, true);
  const holders = filesHolding(...traces).join();
  for (const place of ['database/base/', 'database/pg_wal/', 'recovery-codes.txt']) expect(holders).toContain(place);

  await leaver.call('delete_account');
  await ring(timers, 30_000);
  expect(filesHolding(...traces)).toEqual([]);
  expect(filesHolding(anna.email)).not.toEqual([]);
  expect((await anna.call('get_overview')).me.display_name).toBe('Anna');
});

test('so do those in log files that an earlier version kept for reuse, at the latest when the server stops', async () => {
  await startEmpty();
  const leaver = await signUp(server, 'Wilhelmina');
  await runUpkeep(server, true);
  const [{ name }] = await server.sql('select pg_walfile_name(pg_current_wal_lsn()) as name');
  const logFile = (ahead) =>
    join(dataDir, 'database', 'pg_wal', (BigInt(`0x${name}`) + ahead).toString(16).toUpperCase().padStart(24, '0'));
  for (const ahead of [1n, 2n]) copyFileSync(logFile(0n), logFile(ahead));
  await leaver.call('delete_account');
  await server.close();
  expect(filesHolding(leaver.email, leaver.name)).toEqual([]);
});

test(`the folder stays bounded under ${PUBLISHES} publishes`, { timeout: 120_000 + PUBLISHES * 20 }, async () => {
  const { anna, bram, pair } = await startSharing();
  await runUpkeep(server, true);
  const before = folderSize();
  let largest = 0;
  for (let sent = 1; sent <= PUBLISHES; sent += 1) {
    if (sent % 1000 === 1) await bram.call('open_look', pair);
    await anna.call('publish_position', { lat: 50 + sent / 1e6, lon: 4 });
    if (sent % (PUBLISHES / 4) !== 0) continue;
    largest = Math.max(largest, folderSize());
    await runUpkeep(server, false);
    expect(await server.sql("select pg_relation_size('private.positions')::integer as bytes")).toEqual([
      { bytes: 8192 },
    ]);
  }
  if (process.env.SAMEN_PUBLISHES) console.log({ before_mib: before / MIB, largest_mib: largest / MIB });
  // The write-ahead log grows by whole files of 16 MiB.
  expect(largest - before).toBeLessThan(20 * MIB);
});

test('a clean restart keeps the share, the position and the meeting point', async () => {
  const { anna, bram, pair } = await startSharing();
  await anna.call('publish_position', GHENT);
  await anna.call('set_meeting_point', { ...pair, ...LEUVEN });
  await server.close();
  const viewer = await signInAgain(await start(), bram);
  expect(await look(viewer, pair)).toMatchObject(GHENT);
  expect((await viewer.call('get_overview')).pairs[0].share.meeting_point).toMatchObject(LEUVEN);
});

test('a folder without checksums gets them, and a migration that is edited after that is refused', async () => {
  await startEmpty();
  await server.sql('drop table local.migration_checksums');
  await server.close();
  await start();
  const [first, ...rest] = shippedMigrations();
  const migrateWith = (sql) =>
    migrate(server, () => {}, [{ ...first, sql }, ...rest, { version: '99990101000000', name: 'next', sql: 'select' }]);
  await expect(migrateWith(`${first.sql}-- edited`)).rejects.toThrow(
    /^Migration 20261225104519_consent\.sql was edited after it was applied\..*Nothing was changed\.$/,
  );
  expect(await appliedVersions(server.pool)).not.toContain('99990101000000');
  await migrateWith(first.sql.replaceAll('\n', '\r\n'));
  expect(await server.sql('table local.migration_checksums')).toHaveLength(rest.length + 2);
});

test('the database is a durable PostgreSQL 18, as released folders need, and newer data is refused', async () => {
  await startEmpty();
  const [settings] = await server.sql(
    "select current_setting('server_version') as version, current_setting('fsync') as fsync",
  );
  expect(settings).toEqual({ version: expect.stringMatching(/^18\./), fsync: 'on' });

  await server.sql("insert into supabase_migrations.schema_migrations (version) values ('99990101000000')");
  await server.close();
  await expect(start()).rejects.toThrow('This database is from a newer Samen');

  const versionFile = join(dataDir, 'database', 'PG_VERSION');
  writeFileSync(versionFile, '19\n');
  const changedAt = () => files().map((path) => [path, statSync(path).mtimeMs]);
  const before = changedAt();
  await expect(start()).rejects.toThrow('is from a newer Samen (PostgreSQL 19)');
  expect(changedAt()).toEqual(before);
});
