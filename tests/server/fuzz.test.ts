import { readFileSync } from 'node:fs';
import { format } from 'node:util';
import fc from 'fast-check';
import { afterAll, afterEach, expect, test, vi } from 'vitest';
import { loadCatalogue } from '../../supabase/local/rpc/catalogue.ts';
import { signUp } from '../support/people.ts';
import { startTestServer } from '../support/server.ts';
import { openSocket } from '../support/socket.ts';

const seed = Number(process.env.SAMEN_FUZZ_SEED ?? 1);
const server = await startTestServer();
afterAll(() => server.close().finally(() => vi.restoreAllMocks()));
const [anna, bram] = [await signUp(server, 'Anna'), await signUp(server, 'Bram')];
const { code } = await anna.call('create_invitation', { duration_s: 3600 });
const { pair_id, proposal_id } = await bram.call('redeem_invitation', { code, precision_level: 'exact' });
await anna.call('accept_share', { proposal_id, precision_level: 'approximate' });

const COORDINATE = 51.0543219;
const secrets = [String(COORDINATE), anna.token, anna.password, code];
const logged = [];
for (const level of ['log', 'info', 'warn', 'error', 'debug'])
  vi.spyOn(console, level).mockImplementation((...parts) => logged.push(format(...parts)));

afterEach(async () => {
  expect(logged.splice(0)).toEqual([]);
  expect((await fetch(`${server.url}/healthz`)).status).toBe(200);
  const postgresLog = /-l '(.+)'/.exec(process.env.TEST_PG_CTL ?? '')?.[1];
  if (postgresLog) for (const secret of secrets) expect(readFileSync(postgresLog, 'utf8')).not.toContain(secret);
});

const text = fc.oneof(
  fc.string({ unit: 'binary' }),
  fc.constantFrom(...secrets, `${COORDINATE}x`, '', '\0', '\ud800', "'", 'NaN', '1e999', 'é'.repeat(1500)),
);
const number = fc.oneof(
  fc.double(),
  fc.integer(),
  fc.constantFrom(COORDINATE, 0, -1, 90, -180, 5e-324, 1e-200, 1e308, 2 ** 31 - 1, 2 ** 53 - 1),
);
const anything = fc.oneof(text, number, fc.jsonValue({ maxDepth: 2 }));
const mostly = (usual) => fc.oneof({ arbitrary: usual, weight: 5 }, anything);
const asBody = (value) => fc.oneof({ arbitrary: value.map((one) => JSON.stringify(one)), weight: 12 }, text);

async function send(method, path, body, token) {
  const headers = { authorization: `Bearer ${token}` };
  const response = await fetch(server.url + path, { method, body, headers });
  const reply = await response.text();
  expect(response.status, `${path} ${reply}`).toBeLessThan(500);
  if (!response.ok) for (const secret of secrets) expect(reply).not.toContain(secret);
}

test('the bridge survives any frames', async () => {
  const frame = fc.tuple(
    mostly(fc.constant('1')),
    mostly(fc.constant('2')),
    mostly(fc.constantFrom(`realtime:user:${anna.id}`, `realtime:user:${bram.id}`, `realtime:${COORDINATE}`)),
    mostly(fc.constantFrom('phx_join', 'phx_leave', 'access_token', 'heartbeat', 'broadcast')),
    mostly(fc.record({ access_token: mostly(fc.constant(anna.token)), config: fc.constant({ private: true }) })),
  );
  const frames = fc.array(fc.oneof({ arbitrary: asBody(frame), weight: 8 }, fc.uint8Array()), { maxLength: 6 });
  const property = fc.asyncProperty(frames, async (sent) => {
    const ear = await openSocket(server);
    for (const data of sent) ear.socket.send(data);
    expect(['ok', 'closed']).toContain(await ear.heartbeat());
    ear.socket.terminate();
  });
  await fc.assert(property, { seed, numRuns: 150 });
});

test('no call of any function gets a 5xx', async () => {
  const uuid = fc.oneof({ arbitrary: fc.constant(pair_id), weight: 3 }, fc.uuid());
  const byType = {
    uuid,
    'uuid[]': fc.array(mostly(uuid), { maxLength: 3 }),
    'timestamp with time zone': fc.oneof(
      fc.date(),
      fc.constantFrom('0000-01-01T00:00:00Z', '0001-01-01T00:00:00+23:59', '9999-12-31T23:59:59Z', 'infinity', 'now'),
    ),
    text: fc.oneof(text, fc.constantFrom('exact', 'approximate', 'both', 'mine', 'nl')),
    boolean: fc.boolean(),
  };
  // Those that end the share come last, so that the others meet a running one.
  const endings = [
    'pause_share',
    'stop_share',
    'stop_all',
    'stop_everything',
    'unpair',
    'forget_pair',
    'delete_account',
  ];
  const functions = [...(await loadCatalogue(server.pool, 'authenticated')).values()].toSorted(
    (a, b) => endings.indexOf(a.name) - endings.indexOf(b.name) || a.name.localeCompare(b.name),
  );
  expect(functions.length).toBeGreaterThan(30);
  for (const { name, parameters } of functions) {
    const fields = Object.fromEntries(parameters.map((one) => [one.name, mostly(byType[one.type] ?? number)]));
    const requiredKeys = parameters.filter((one) => one.required).map((one) => one.name);
    const property = fc.asyncProperty(asBody(mostly(fc.record(fields, { requiredKeys }))), (body) =>
      send('POST', `/rest/v1/rpc/${name}`, body, anna.token),
    );
    await fc.assert(property, { seed, numRuns: 4 + 10 * parameters.length ** 2 });
  }
});

test('no request to Auth gets a 5xx', async () => {
  const grants = ['password', 'refresh_token', 'pkce'].map((grant) => `token?grant_type=${grant}`);
  const path = fc.constantFrom(
    ...grants,
    'signup',
    'verify',
    'recover',
    'resend',
    'user',
    'logout?scope=others',
    'logout?scope=%00',
  );
  const body = fc.record({
    email: mostly(fc.oneof(fc.constant(bram.email), fc.emailAddress())),
    password: mostly(text),
    token: mostly(text),
    refresh_token: mostly(text),
    type: mostly(fc.constantFrom('signup', 'email', 'recovery')),
    data: fc.option(fc.record({ locale: mostly(fc.constant('nl')), invitation: mostly(text) })),
  });
  const token = fc.constantFrom(bram.token, bram.token.slice(0, -4), 'a.b.c', server.key);
  const property = fc.asyncProperty(path, asBody(mostly(body)), token, (route, sent, bearer) =>
    send(route === 'user' ? 'PUT' : 'POST', `/auth/v1/${route}`, sent, bearer),
  );
  await fc.assert(property, { seed, numRuns: 250 });
});
