import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { runUpkeep } from '../../supabase/local/database/upkeep.ts';
import { connect, DAY_S, GHENT, LEUVEN } from '../db/helpers/scenes.ts';
import { look } from '../db/helpers/views.ts';
import { signInAgain, signUp } from '../support/people.ts';
import { startTestServer, temporaryFolder, type TestServer } from '../support/server.ts';

const PUBLISHES = Number(process.env.SAMEN_PUBLISHES ?? 2000);
const MIB = 1024 * 1024;

let server: TestServer;
let dataDir: string;
const start = async () => (server = await startTestServer({ dataDir, databaseUrl: undefined }));

async function startSharing() {
  dataDir = temporaryFolder();
  await start();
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

function isOnDisk(coordinate: number) {
  const forms = [Buffer.from(new Float64Array([coordinate]).buffer), String(coordinate)];
  return files()
    .map((path) => readFileSync(path))
    .some((content) => forms.some((form) => content.includes(form)));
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
  // Rings the server's own timer, to spare the minute.
  const index = timers.mock.calls.findIndex(([run, ms]) => ms === 60_000 && run.name === 'run');
  clearTimeout(timers.mock.results[index]!.value);
  timers.mock.calls[index]![0]();
  await expect.poll(() => [GHENT.lat, GHENT.lon, LEUVEN.lat].some(isOnDisk), { interval: 500 }).toBe(false);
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

test('data from a newer version is refused', async () => {
  await startSharing();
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

test('the embedded database is PostgreSQL 18, which released data folders need', async () => {
  await startSharing();
  const [settings] = await server.sql(
    "select current_setting('server_version') as version, current_setting('fsync') as fsync",
  );
  expect(settings).toEqual({ version: expect.stringMatching(/^18\./), fsync: 'on' });
});
