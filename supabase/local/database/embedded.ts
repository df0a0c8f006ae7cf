import { existsSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { createPgConfig } from '@electric-sql/pglite/node-postgres';
import pg from 'pg';
import { errorCode, failure, StartupError } from '../errors.ts';
import { lockDataFolder, requireAccess } from './data-folder.ts';
import { type Database, PREFER_INDEXES, subscribe, withClient } from './database.ts';
import { DurableFs, syncPath, syncTree } from './durable-fs.ts';

/** Follows from the pinned PGlite, and is part of Samen's data format. */
const POSTGRES_MAJOR = '18';

const SERVER_SETTINGS = [
  'wal_sync_method=fsync',
  'min_wal_size=32MB',
  'max_wal_size=64MB',
  // All of it is taken at the start. It holds what 1,000 pairs use, and the system's file cache holds the rest.
  'shared_buffers=8MB',
  PREFER_INDEXES,
  // A log file that is kept for reuse still holds its old rows, also those of a deleted account.
  'wal_recycle=off',
];

async function openFolder(folder: string, { durable }: { durable: boolean }): Promise<Database> {
  const pglite = await PGlite.create({
    fs: new DurableFs(folder),
    startParams: [
      // -F turns fsync off.
      ...PGlite.defaultStartParams.filter((param) => !durable || param !== '-F'),
      ...SERVER_SETTINGS.flatMap((setting) => ['-c', setting]),
    ],
  });
  const pool = new pg.Pool(Object.assign({ max: 1, idleTimeoutMillis: 0 }, createPgConfig(pglite)));
  return {
    pool,
    urgentPool: pool,
    embedded: true,
    listen: (channels, listener) => withClient(pool, (client) => subscribe(client, channels, listener)),
    async close() {
      await pool.end();
      await pglite.close();
    },
  };
}

/** Built aside and then renamed, because a half-made database never opens again. */
async function create(dataDir: string, folder: string, prepare: (database: Database) => Promise<void>): Promise<void> {
  const aside = `${folder}.new`;
  rmSync(aside, { recursive: true, force: true });
  const database = await openFolder(aside, { durable: false });
  await prepare(database).finally(database.close);
  syncTree(aside);
  renameSync(aside, folder);
  syncPath(dataDir);
}

function refuseOtherMajor(folder: string): void {
  const versionFile = join(folder, 'PG_VERSION');
  if (!existsSync(versionFile)) throw new StartupError(`${folder} is not a Samen database. Nothing was changed.`);
  const major = readFileSync(versionFile, 'utf8').trim();
  if (major !== POSTGRES_MAJOR) {
    throw new StartupError(`${folder} is from a newer Samen (PostgreSQL ${major}). Update Samen. Nothing was changed.`);
  }
}

export async function openEmbedded(
  dataDir: string,
  prepare: (database: Database) => Promise<void>,
  report: (progress: string) => void,
): Promise<Database> {
  const { unlock, onCommand } = await lockDataFolder(dataDir);
  try {
    requireAccess(dataDir);
    const folder = join(dataDir, 'database');
    if (!existsSync(folder)) {
      report('First start: creating the database, which takes a few seconds…');
      await create(dataDir, folder, prepare);
    }
    refuseOtherMajor(folder);
    // Samen has its own lock. PostgreSQL's is left empty by a start on a full disk, and would then refuse every start.
    rmSync(join(folder, 'postmaster.pid'), { force: true });
    report(`Opening the database in ${dataDir}…`);
    const database = await openFolder(folder, { durable: true });
    return { ...database, onCommand, close: () => database.close().finally(unlock) };
  } catch (error) {
    unlock();
    // PGlite's own errors have no code, only words.
    const words = error instanceof Error && !errorCode(error) ? error.message.split('\n')[0] : '';
    throw failure(`Cannot open the database in ${dataDir}`, error, words);
  }
}
