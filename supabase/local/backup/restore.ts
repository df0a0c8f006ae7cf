import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import type { PoolClient } from 'pg';
import { transaction } from '../database/database.ts';
import { isFromNewerSamen, shippedMigrations } from '../database/migrate.ts';
import { openDatabase } from '../database/open.ts';
import { errorCode, StartupError } from '../errors.ts';
import type { Settings } from '../settings.ts';
import { type Batch, batchSchema, FORMAT, type Header, headerSchema } from './format.ts';

async function* readLines(file: string): AsyncGenerator {
  // A failure at either end reaches the loop below.
  const text = pipeline(createReadStream(file), createGunzip(), () => {}).setEncoding('utf8');
  let rest = '';
  for await (const chunk of text) {
    const lines = (rest + String(chunk)).split('\n');
    rest = lines.pop() ?? '';
    for (const line of lines) yield JSON.parse(line);
  }
  if (rest !== '') throw new SyntaxError('The last line is cut off.');
}

async function insert(client: PoolClient, { table, rows }: Batch): Promise<void> {
  // Only columns that both have, because Auth's tables follow Lite's version and not the migrations.
  const columns = await client.query<{ name: string }>(
    `select quote_ident(attname) as name from pg_attribute
     where attrelid = $1::regclass and attname = any ($2) and attgenerated = ''`,
    [table, Object.keys(rows[0] ?? {})],
  );
  const names = columns.rows.map(({ name }) => name).join(', ');
  await client.query(
    `insert into ${table} (${names}) overriding system value
     select ${names} from jsonb_populate_recordset(null::${table}, $1)`,
    [JSON.stringify(rows)],
  );
}

/** Builds the tables as they were when the backup was made, fills them, and then migrates as usual. */
async function load(client: PoolClient, header: Header, batches: AsyncGenerator): Promise<void> {
  await client.query('lock table auth.users');
  if ((await client.query('select from auth.users limit 1')).rows.length > 0) {
    throw new StartupError('This database has accounts. Restore into a new --data folder or an empty database.');
  }
  const migrations = shippedMigrations();
  await client.query('drop schema private cascade');
  for (const { version, sql } of migrations) if (header.migrations.includes(version)) await client.query(sql);
  for await (const batch of batches) await insert(client, batchSchema.parse(batch));
  await client.query("select setval(pg_get_serial_sequence('private.events', 'id'), max(id)) from private.events");
  for (const { version, sql } of migrations) if (!header.migrations.includes(version)) await client.query(sql);
  await client.query('select private.end_everything_restored($1)', [header.created_at]);
}

/** All or nothing, and never over existing accounts. */
export async function restore(settings: Settings, file: string, report: (progress: string) => void): Promise<void> {
  try {
    const lines = readLines(file);
    const header = headerSchema.parse((await lines.next()).value);
    if (header.samen_backup > FORMAT || isFromNewerSamen(header.migrations, shippedMigrations())) {
      throw new StartupError(`${file} is from a newer Samen. Update Samen. Nothing was restored.`);
    }
    const database = await openDatabase(settings, report);
    await transaction(database.pool, (client) => load(client, header, lines)).finally(database.close);
    report(`Restored the backup of ${header.created_at}. All shares have ended, and everyone has to sign in again.`);
  } catch (error) {
    if (error instanceof StartupError) throw error;
    throw new StartupError(
      `${file} is not a whole Samen backup (${errorCode(error) ?? 'unreadable'}). Nothing was restored.`,
    );
  }
}
