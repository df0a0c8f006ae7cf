import { expect, test } from 'vitest';
import { EVERY_CALL } from './helpers/api-calls.ts';
import { rolledBack } from './helpers/direct-sql.ts';
import { watching } from './helpers/scenes.ts';
import { useStage } from './helpers/stage.ts';

const stage = useStage();

const OUR_FUNCTIONS = `
  from pg_proc p join pg_namespace n on n.oid = p.pronamespace
  where n.nspname in ('public', 'private')
    and not exists (select from pg_depend d where d.objid = p.oid and d.deptype = 'e')`;
const OUR_RELATIONS = `
  from pg_class c join pg_namespace n on n.oid = c.relnamespace
  where n.nspname in ('public', 'private') and c.relkind in ('r', 'p', 'v', 'm', 'f', 'S')`;

async function functionsWhere(condition: string) {
  const rows = await stage.sql(`select p.proname ${OUR_FUNCTIONS} and ${condition}`);
  return rows.map((row) => String(row.proname)).sort();
}

async function relationsWhere(condition: string) {
  const rows = await stage.sql(`select c.relname ${OUR_RELATIONS} and ${condition}`);
  return rows.map((row) => String(row.relname)).sort();
}

test('a signed-in person can run the API and no other public function', async () => {
  const callable = "has_function_privilege('authenticated', p.oid, 'execute')";
  expect(await functionsWhere(`n.nspname = 'public' and ${callable}`)).toEqual(Object.keys(EVERY_CALL).sort());
});

test('the only private functions granted are those behind the API', async () => {
  const callable = "has_function_privilege('authenticated', p.oid, 'execute')";
  const granted = await functionsWhere(`n.nspname = 'private' and ${callable}`);
  expect(granted.filter((name) => !(name in EVERY_CALL))).toEqual([]);
});

test('the service role can run only what the Edge Functions need', async () => {
  const callable = "has_function_privilege('service_role', p.oid, 'execute')";
  const needed = ['claim_messages', 'finish_message', 'keep_push_keys', 'track_position'];
  expect(await functionsWhere(`n.nspname = 'public' and ${callable}`)).toEqual(needed);
});

test.each(['anon', 'public'])('%s can run no function', async (role) => {
  expect(await functionsWhere(`has_function_privilege('${role}', p.oid, 'execute')`)).toEqual([]);
});

test('every function has an empty search_path', async () => {
  const pinned = `'search_path=""' = any (coalesce(p.proconfig, '{}'))`;
  expect(await functionsWhere(`not ${pinned}`)).toEqual([]);
});

test('no public function runs as its owner', async () => {
  expect(await functionsWhere("n.nspname = 'public' and p.prosecdef")).toEqual([]);
});

test('every table is private, with row security on and no policy', async () => {
  expect(await relationsWhere("c.relkind = 'r'")).toContain('positions');
  expect(await relationsWhere("n.nspname = 'public'")).toEqual([]);
  expect(await relationsWhere("c.relkind in ('r', 'p') and not c.relrowsecurity")).toEqual([]);
  expect(await relationsWhere('exists (select from pg_policy where polrelid = c.oid)')).toEqual([]);
});

test.each(['anon', 'authenticated', 'public'])('%s has no right on any table', async (role) => {
  const rights = `(has_table_privilege('${role}', c.oid, 'delete, truncate, trigger')
    or has_any_column_privilege('${role}', c.oid, 'select, insert, update, references'))`;
  expect(await relationsWhere(rights)).toEqual([]);
  expect(await stage.sql("select has_schema_privilege($1, 'private', 'usage, create') as can", [role])).toEqual([
    { can: false },
  ]);
});

test('no table answers a signed-in person, over HTTP or in SQL', async () => {
  const { me } = await watching(stage);
  for (const table of await relationsWhere("c.relkind = 'r'")) {
    const { data, status } = await me.client.from(table).select();
    expect({ table, data, status }).toEqual({ table, data: null, status: 404 });
    const attempt = rolledBack(stage, me, ({ query }) => query(`table private.${table}`));
    await expect(attempt).rejects.toThrow('permission denied');
  }
  expect((await me.client.rpc('sweep')).status).toBe(404);
});

test('Realtime has one policy, for reading', async () => {
  expect(await stage.sql("select cmd from pg_policies where schemaname = 'realtime'")).toEqual([{ cmd: 'SELECT' }]);
});

test('positions stay out of the write-ahead log and the statistics', async () => {
  expect(await relationsWhere("c.relpersistence = 'u'")).toContain('positions');
  await watching(stage);
  await stage.sql('analyze private.positions');
  const copied = await stage.sql(
    "select attname from pg_stats where tablename = 'positions' and attname in ('lat', 'lon')",
  );
  expect(copied).toEqual([]);
});
