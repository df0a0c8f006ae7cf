import { once } from 'node:events';
import { request } from 'node:http';
import { SignJWT } from 'jose';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { signUp } from '../support/people.ts';
import { startTestServer } from '../support/server.ts';

const server = await startTestServer({ operator: 'The Jansen family' });
afterAll(() => server.close());
const anna = await signUp(server, 'Anna');

function rpc(name, body, token = anna.token) {
  return fetch(`${server.url}/rest/v1/rpc/${name}`, {
    method: 'POST',
    body,
    headers: { authorization: `Bearer ${token}` },
  });
}

test.each([
  ['GET', '/_system/config'],
  ['POST', '/auth/v1/otp'],
  ['POST', '/auth/v1/magiclink'],
  ['GET', '/auth/v1/verify?token=1&type=recovery'],
  ['GET', '/auth/v1/admin/users'],
  ['GET', '/auth/v1/..%2f..%2f_system/config'],
  ['GET', '/rest/v1/'],
  ['GET', '/rest/v1/profiles'],
  ['GET', '/rest/v1/rpc/get_overview'],
  ['POST', '/rest/v1/rpc/sweep'],
  ['GET', '/..%2f..%2fpackage.json'],
  ['GET', '/demo/page.js'],
])('%s %s is not served', async (method, path) => {
  const response = await fetch(server.url + path, { method, headers: { authorization: `Bearer ${anna.token}` } });
  expect(response.status).toBe(404);
});

test('config.json tells the app about this server, and holds no secret', async () => {
  const text = await (await fetch(`${server.url}/config.json`)).text();
  expect(JSON.parse(text)).toMatchObject({
    supabaseKey: server.key,
    tiles: { kind: 'none' },
    operator: 'The Jansen family',
    mail: false,
  });
  const [{ value }] = await server.sql(`select value from local.secrets where name = 'jwt'`);
  expect(value).toHaveLength(64);
  expect(text).not.toContain(value);
});

test('a token that has worked still runs out', async () => {
  expect((await rpc('get_overview', '')).status).toBe(200);
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 2 * 3600 * 1000 });
  onTestFinished(() => void vi.useRealTimers());
  expect(await (await rpc('get_overview', '')).json()).toMatchObject({ code: 'PGRST303' });
});

test('a token signed with another secret is refused, and an expired one is named as such', async () => {
  const [{ value: secret }] = await server.sql(`select value from local.secrets where name = 'jwt'`);
  const sign = (key, expiry) =>
    new SignJWT({ sub: anna.id, session_id: anna.signInId, role: 'authenticated' })
      .setProtectedHeader({ alg: 'HS256' })
      .setExpirationTime(expiry)
      .sign(Buffer.from(key));
  expect((await rpc('get_overview', '', await sign(secret, '1h'))).status).toBe(200);
  expect((await rpc('get_overview', '', await sign('x'.repeat(64), '1h'))).status).toBe(401);
  expect((await rpc('get_overview', '', server.key)).status).toBe(401);
  expect(await (await rpc('get_overview', '', await sign(secret, '1h ago'))).json()).toMatchObject({
    code: 'PGRST303',
  });
});

test('a value of the wrong type is a 400 that names the argument and not the value', async () => {
  const response = await rpc('publish_position', '{"lat": "48,5123", "lon": 4}');
  expect(response.status).toBe(400);
  expect(response.headers.get('cache-control')).toBe('no-store');
  expect(await response.json()).toEqual({ code: 'PT400', message: 'invalid_argument', hint: 'lat', details: null });
});

test.each([
  ['{"display_name": "a\\u0000b"}', 400],
  ['{"display_name": "\\ud800"}', 400],
  ['{"display_name":', 400],
  ['[]', 400],
  ['{"name": "Anna"}', 404],
  ['{"display_name": "Anna", "admin": true}', 404],
])('the body %s gets %i and changes nothing', async (body, status) => {
  expect((await rpc('set_profile', body)).status).toBe(status);
  expect((await anna.call('get_overview')).me.display_name).toBe('Anna');
});

test('deep nesting gets 400, and a body past 64 KiB gets 413', async () => {
  expect((await rpc('set_profile', `{"display_name": ${'['.repeat(30_000)}${']'.repeat(30_000)}}`)).status).toBe(400);
  expect((await rpc('set_profile', JSON.stringify({ display_name: 'a'.repeat(65_536) }))).status).toBe(413);
});

test('a call runs as the signed-in role, and the role does not outlast it', async () => {
  await server.sql('revoke execute on function private.list_sign_ins from authenticated');
  expect((await rpc('list_sign_ins', '')).ok).toBe(false);
  await server.sql('grant execute on function private.list_sign_ins to authenticated');
  expect((await rpc('list_sign_ins', '')).ok).toBe(true);
  expect(await server.sql('select current_user = session_user as restored')).toEqual([{ restored: true }]);
});

test('deep nesting gets 400 from Auth too, even in a field that it ignores', async () => {
  const body = `{"email": "nobody@example.com", "extra": ${'['.repeat(30_000)}${']'.repeat(30_000)}}`;
  expect((await fetch(`${server.url}/auth/v1/recover`, { method: 'POST', body })).status).toBe(400);
});

test.each(['/auth/v1/signup', '/rest/v1/rpc/set_profile', '/functions/v1/track'])(
  '%s answers 413 without waiting for the end of the body',
  async (path) => {
    const limit = path.endsWith('track') ? 2 ** 20 : 2 ** 16;
    for (const headers of [{ 'content-length': 1e9 }, {}]) {
      const unfinished = request(server.url + path, { method: 'POST', headers }).on('error', () => {});
      unfinished.write(Buffer.alloc('content-length' in headers ? 1 : limit + 1));
      const [response] = await once(unfinished, 'response');
      unfinished.destroy();
      expect(response.statusCode).toBe(413);
    }
  },
);

test.each([
  ['/', /no-cache/],
  ['/missing.js', /no-cache/],
  ['/config.json', /no-store/],
  ['/auth/v1/user', /no-store/],
  ['/rest/v1/rpc/get_overview', /no-store/],
  ['/functions/v1/track', /no-store/],
])('%s has the security headers', async (path, caching) => {
  const headers = Object.fromEntries((await fetch(server.url + path)).headers);
  expect(headers).toMatchObject({ 'x-content-type-options': 'nosniff', 'referrer-policy': 'strict-origin' });
  expect(headers['content-security-policy']).toMatch(/default-src 'none'; script-src 'self';.*frame-ancestors 'none'/);
  expect(headers['content-security-policy']).not.toContain('unsafe');
  expect(headers['cache-control']).toMatch(caching);
});

test("Lite's Data API has granted nothing", async () => {
  const grants = await server.sql(`select table_name from information_schema.role_table_grants
    where grantee in ('anon', 'authenticated') and table_schema in ('public', 'private', 'auth', 'local')`);
  expect(grants).toEqual([]);
});

test('a sign-in keeps its user agent, and a deleted account leaves its address nowhere in Auth', async () => {
  const bram = await signUp(server, 'Bram');
  expect(await server.sql('select user_agent from auth.sessions where id = $1', [bram.signInId])).toEqual([
    { user_agent: 'node' },
  ]);
  await bram.call('delete_account');
  const tables = await server.sql(`select tablename from pg_tables where schemaname = 'auth'`);
  expect(tables).toContainEqual({ tablename: 'audit_log_entries' });
  for (const { tablename } of tables)
    expect(JSON.stringify(await server.sql(`select * from auth.${tablename}`))).not.toContain(bram.email);
});

test("one of Node's own warnings is reported, and does not end the server", async () => {
  const reported = new Promise((resolve) => process.once('warning', resolve));
  process.emitWarning(Object.assign(new Error('Made by a test'), { name: 'TestWarning' }));
  expect(await reported).toMatchObject({ name: 'TestWarning', message: 'Made by a test' });
});
