import { createHash } from 'node:crypto';
import type { Pool, PoolClient } from 'pg';
import { StartupError } from '../errors.ts';
import { query } from './database.ts';

export interface Migration {
  version: string;
  name: string;
  sql: string;
}

/** Git on Windows may check a file out with other line ends, which is no edit. */
function checksumOf({ sql }: Migration): string {
  return createHash('sha256').update(sql.replaceAll('\r\n', '\n')).digest('hex');
}

/** An edit to an applied migration would never reach this database, which would then differ from a new one. */
export async function refuseEdited(pool: Pool, applied: Migration[]): Promise<void> {
  const hasChecksums = await query(pool, "select where to_regclass('local.migration_checksums') is not null");
  if (hasChecksums.length === 0) return;
  const recorded = await query<{ version: string; sha256: string }>(pool, 'table local.migration_checksums');
  const edited = applied.find((migration) =>
    recorded.some(({ version, sha256 }) => version === migration.version && sha256 !== checksumOf(migration)),
  );
  if (edited) {
    throw new StartupError(
      `Migration ${edited.version}_${edited.name}.sql was edited after it was applied. ` +
        'Put the original back, and make the change in a new migration. Nothing was changed.',
    );
  }
}

export async function recordChecksum(client: PoolClient, migration: Migration): Promise<void> {
  await client.query(
    `insert into local.migration_checksums as recorded (version, sha256) values ($1, $2)
     on conflict (version) do update set sha256 = excluded.sha256 where recorded.sha256 <> excluded.sha256`,
    [migration.version, checksumOf(migration)],
  );
}

/** Migrations that the first release or the Supabase CLI applied have no checksum. They get that of today's file. */
export async function adoptChecksums(client: PoolClient, applied: Migration[]): Promise<void> {
  await client.query(`
    create table if not exists local.migration_checksums (version text primary key, sha256 text not null);
    alter table local.migration_checksums enable row level security`);
  for (const migration of applied) await recordChecksum(client, migration);
}
