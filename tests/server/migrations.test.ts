import { PGlite } from '@electric-sql/pglite';
import { createPgConfig } from '@electric-sql/pglite/node-postgres';
import pg from 'pg';
import { expect, test } from 'vitest';
import { query } from '../../supabase/local/database/database.ts';
import { migrate, readSqlFolder } from '../../supabase/local/database/migrate.ts';
import { packagePath } from '../../supabase/local/package-paths.ts';

const CATALOGUE = `
  select pg_get_functiondef(oid) || coalesce(proacl::text, 'default grants') as line
    from pg_proc where pronamespace::regnamespace::text in ('public', 'private')
  union all select concat_ws(' ', oid::regclass, relkind, relpersistence, relrowsecurity, relacl, reloptions)
    from pg_class where relnamespace::regnamespace::text in ('public', 'private')
  union all select concat_ws(' ', attrelid::regclass, attname, format_type(atttypid, atttypmod), attnotnull,
      attidentity, attstattarget, attacl, pg_get_expr(adbin, adrelid))
    from pg_attribute join pg_class on pg_class.oid = attrelid left join pg_attrdef on (adrelid, adnum) = (attrelid, attnum)
    where relnamespace::regnamespace::text in ('public', 'private') and attnum > 0 and not attisdropped
  union all select concat_ws(' ', conrelid::regclass, conname, pg_get_constraintdef(oid))
    from pg_constraint where connamespace::regnamespace::text in ('public', 'private')
  union all select indexdef from pg_indexes where schemaname in ('public', 'private')
  union all select pg_get_triggerdef(oid) from pg_trigger where not tgisinternal
  union all select pg_policies::text from pg_policies
  union all select concat_ws(' ', nspname, nspacl) from pg_namespace
  order by 1`;

async function catalogueBuiltFrom(folder) {
  const pglite = await PGlite.create();
  const pool = new pg.Pool(Object.assign({ max: 1 }, createPgConfig(pglite)));
  await migrate({ pool, embedded: true }, () => {}, readSqlFolder(packagePath(folder)));
  const rows = await query(pool, CATALOGUE);
  await pool.end();
  await pglite.close();
  return rows.map((row) => row.line);
}

test('the migrations build the database that schemas/ describes', async () => {
  const described = await catalogueBuiltFrom('supabase/schemas');
  expect(described.join()).toContain('public.read_position');
  expect(await catalogueBuiltFrom('supabase/migrations')).toEqual(described);
});
