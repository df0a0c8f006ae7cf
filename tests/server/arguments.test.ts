import { randomUUID } from 'node:crypto';
import { afterAll, expect, test } from 'vitest';
import { ARGUMENT_TYPES } from '../../supabase/local/rpc/argument-types.ts';
import { createCaller } from '../../supabase/local/rpc/caller.ts';
import { loadCatalogue } from '../../supabase/local/rpc/catalogue.ts';
import { startTestServer } from '../support/server.ts';

const server = await startTestServer();
afterAll(() => server.close());

await server.sql(`
  create function public.echo(
    ids uuid[] default null, words text[] default null, doc jsonb default null, raw json default null,
    flag boolean default false, at timestamptz default null, count integer default 7
  ) returns jsonb language sql set timezone = 'UTC' return jsonb_build_object(
    'ids', ids, 'words', words, 'doc', doc, 'raw', raw, 'flag', flag, 'at', at, 'count', count);
  create function public.clash() returns jsonb language plpgsql as $$
    begin raise sqlstate 'PT409' using message = 'overtaken'; end $$;
  grant execute on function public.echo, public.clash to service_role`);
const callAs = await createCaller(server.pool);

async function call(name, args) {
  const response = await callAs({ role: 'service_role' }, name, args).then(
    (result) => new Response(result),
    (error) => error.getResponse(),
  );
  return { status: response.status, body: await response.json() };
}

const id = randomUUID();

test.each([
  ['ids', [id, null]],
  ['ids', []],
  ['ids', null],
  ['words', ['a,b', '"}', 'NULL', '\\']],
  ['doc', [{ a: [1, null] }, 'b']],
  ['doc', 'just text'],
  ['doc', false],
  ['raw', { a: 1 }],
  ['flag', true],
  ['flag', 'true', true],
  ['count', '12', 12],
  ['count', null],
  ['at', '2026-03-01T10:00:00.123456+00:00'],
  ['at', '2026-03-01T10:00:00.123Z', '2026-03-01T10:00:00.123+00:00'],
  ['at', '2026-03-01 12:00:00+02', '2026-03-01T10:00:00+00:00'],
  ['at', '2026-03-01T04:30:00-0530', '2026-03-01T10:00:00+00:00'],
  ['at', '-infinity'],
])('%s takes %j, and the other arguments keep their defaults', async (name, given, ...read) => {
  const { body } = await call('echo', { [name]: given });
  expect(body).toMatchObject({ flag: false, count: 7, [name]: read.length > 0 ? read[0] : given });
});

test.each([
  ['ids', id],
  ['ids', ['not an id']],
  ['ids', [[id]]],
  ['ids', { 0: id }],
  ['words', ['\0']],
  ['doc', { '\0': 1 }],
  ['doc', ['\ud800']],
  ['doc', [Infinity]],
  ['flag', 'perhaps'],
  ['count', 1.5],
  ['count', 2 ** 31],
  ['at', 1_772_359_200_000],
  ['at', 'soon'],
  ['at', '2026-02-30T10:00:00Z'],
  ['at', '0000-01-01T00:00:00Z'],
  ['at', '2026-03-01T10:00:00+23:00'],
])('%s refuses %j, naming the argument', async (name, given) => {
  expect(await call('echo', { [name]: given })).toEqual({
    status: 400,
    body: { code: 'PT400', message: 'invalid_argument', hint: name, details: null },
  });
});

test("a function's own status is passed on", async () => {
  expect(await call('clash', {})).toMatchObject({ status: 409, body: { code: 'PT409', message: 'overtaken' } });
});

test.each(['authenticated', 'service_role'])('every argument that %s can give has a known type', async (role) => {
  const parameters = [...(await loadCatalogue(server.pool, role)).values()].flatMap((fn) => fn.parameters);
  expect(parameters.length).toBeGreaterThan(5);
  expect(parameters.filter(({ type }) => !ARGUMENT_TYPES.has(type))).toEqual([]);
});
