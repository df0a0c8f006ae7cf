// Removes what a deleted account leaves in the embedded database's files. A deleted row stays readable in its
// table, its indexes, the planner's statistics and the write-ahead log until each of those is rewritten.
import type { Pool } from 'pg';
import { waitForTurn } from '../http/turns.ts';
import { query } from './database.ts';

/** A note in the database and not in memory, so that a crash does not skip the scrub. */
const NOTE_DELETIONS = `
  do $$ begin
    if to_regclass('local.scrubs_due') is null then
      create table local.scrubs_due (id bigint generated always as identity);
      alter table local.scrubs_due enable row level security;
      -- A folder from before this table may hold accounts that were deleted long ago.
      if pg_relation_size('auth.users') > 0 then insert into local.scrubs_due default values; end if;
    end if;
  end $$;
  create or replace function local.note_deletion() returns trigger
  language plpgsql security definer set search_path = '' as $$
  begin
    insert into local.scrubs_due default values;
    return null;
  end $$;
  revoke all on function local.note_deletion from public;
  create or replace trigger note_deletion after delete on auth.users
  for each row execute function local.note_deletion()`;

/** All but the log, which holds no name or address, and can be too large to rewrite while someone waits to stop. */
const TABLES_TO_REWRITE = `
  select oid::regclass::text as name from pg_class
  where relkind = 'r' and relnamespace::regnamespace::text in ('auth', 'private')
    and oid <> 'private.events'::regclass and pg_relation_size(oid) > 0`;

const LOG_FILES = 'select name from pg_ls_waldir()';

async function runInTurn(pool: Pool, statement: string): Promise<void> {
  await waitForTurn();
  await query(pool, statement);
}

/** A checkpoint removes the files before the current one. Files that were renamed for reuse come after it. */
async function replaceWriteAheadLog(pool: Pool): Promise<void> {
  const oldFiles = (await query<{ name: string }>(pool, LOG_FILES)).map(({ name }) => name);
  for (let round = 0; round <= oldFiles.length; round += 1) {
    await runInTurn(pool, 'select pg_switch_wal()');
    await runInTurn(pool, 'checkpoint');
    if ((await query(pool, `${LOG_FILES} where name = any ($1)`, [oldFiles])).length === 0) return;
  }
  throw new Error('The old write-ahead log was not removed.');
}

async function scrubIfDue(pool: Pool): Promise<void> {
  const [due] = await query<{ id: string }>(pool, 'select id from local.scrubs_due order by id desc limit 1');
  if (!due) return;
  // Auth's audit log also holds the address under the id of each sign-up that was never confirmed.
  await runInTurn(pool, 'delete from auth.audit_log_entries');
  for (const { name } of await query<{ name: string }>(pool, TABLES_TO_REWRITE)) {
    // Statistics hold sample values, and `analyze` leaves those of an emptied table as they are.
    await query(pool, 'delete from pg_statistic where starelid = $1::regclass', [name]);
    await runInTurn(pool, `vacuum (full, analyze) ${name}`);
  }
  await runInTurn(pool, 'vacuum full pg_statistic');
  await replaceWriteAheadLog(pool);
  await query(pool, 'delete from local.scrubs_due where id <= $1', [due.id]);
}

/** Returns the function that scrubs the files, if an account was deleted since the last time. */
export async function prepareScrub(pool: Pool): Promise<() => Promise<void>> {
  await query(pool, NOTE_DELETIONS);
  return () => scrubIfDue(pool);
}
