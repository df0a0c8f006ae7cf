import { randomBytes, randomUUID } from 'node:crypto';
import { afterAll, describe, expect, test } from 'vitest';
import { addressOf } from '../../supabase/local/http/client-address.ts';
import { signUp } from '../support/people.ts';
import { startTestServer } from '../support/server.ts';

const server = await startTestServer({ trustProxy: true, authRateLimit: 12 });
afterAll(() => server.close());
const [anna, bram] = [await signUp(server, 'Anna'), await signUp(server, 'Bram')];

async function post(path, body, headers = {}, { url } = server) {
  const response = await fetch(url + path, { method: 'POST', body: JSON.stringify(body), headers });
  await response.arrayBuffer();
  return response.status;
}

const from = (address) => ({ 'x-forwarded-for': address });
const rpc = (who, name, args) => post(`/rest/v1/rpc/${name}`, args, { authorization: `Bearer ${who.token}` });
const nobody = () => ({ email: `${randomUUID()}@example.com`, password: 'a wrong guess' });
const signIn = (account, address, to?) => post('/auth/v1/token?grant_type=password', account, from(address), to);
const times = (count, send) => Array.from({ length: count }, (_, index) => send(index));

describe('attempts', () => {
  test('sign-ins, sign-ups and codes share one allowance per IPv6 network', async () => {
    const paths = ['token?grant_type=password', 'signup', 'verify', 'recover', 'resend'];
    const attempt = (path, address) =>
      post(`/auth/v1/${path}`, { ...nobody(), token: '0123456789', type: 'signup' }, from(address));
    for (let count = 0; count < 12; count++)
      expect(await attempt(paths[count % paths.length], `2001:db8:0:${count}::1`)).not.toBe(429);
    for (const path of paths) expect(await attempt(path, '2001:db8:0:ff::2')).toBe(429);
    expect(await signIn(nobody(), '2001:db8:0:100::1')).toBe(400);
  });

  test.each([
    ['token?grant_type=password', '198.51.100'],
    ['verify', '203.0.113'],
    ['recover', '192.0.2'],
  ])('%s is limited per account, from however many addresses', async (path, network) => {
    const body = { ...nobody(), token: '0123456789', type: 'recovery' };
    const statuses = await Promise.all(times(11, (n) => post(`/auth/v1/${path}`, body, from(`${network}.${n}`))));
    expect(statuses.filter((status) => status === 429)).toHaveLength(1);
  });

  test('X-Forwarded-For counts for nothing unless the proxy is trusted', async () => {
    const direct = await startTestServer({ authRateLimit: 1 });
    const statuses = [await signIn(nobody(), '192.0.2.1', direct), await signIn(nobody(), '192.0.2.2', direct)];
    await direct.close();
    expect(statuses).toEqual([400, 429]);
  });

  test.each([
    ['203.0.113.9, 192.0.2.1', '192.0.2.1'],
    ['192.0.2.1:5678', '192.0.2.1'],
    ['::ffff:192.0.2.1', '192.0.2.1'],
    ['[2001:DB8::1]:443', '20010db8000000/56'],
    ['fe80::1%eth0', 'fe800000000000/56'],
    ['nonsense', '127.0.0.1'],
    [undefined, '127.0.0.1'],
  ])('a proxy that says %s means %s', (header, address) => {
    expect(addressOf({ headers: from(header), socket: { remoteAddress: '::ffff:127.0.0.1' } }, true)).toBe(address);
  });
});

/** Starts the requests while the database is held, and resolves once they are all waiting for it. */
async function whileDatabaseIsHeld(work) {
  const clients = await Promise.all(times(server.pool.options.max, () => server.pool.connect()));
  try {
    return await work();
  } finally {
    for (const client of clients) client.release();
  }
}

async function reachServer(count, send) {
  const requests = times(count, send);
  // Connections are accepted in order, so the flood is in once a later request is answered.
  for (let round = 0; round < 3; round++) await Promise.all(times(4, () => post('/rest/v1/none', {})));
  return requests;
}

const flooder = from('192.0.2.200');
const publish = () => rpc(bram, 'publish_position', { lat: 51, lon: 4 });
const track = () =>
  post(`/functions/v1/track?id=${randomBytes(16).toString('hex')}&lat=51&lon=4&timestamp=${Date.now()}`, '', flooder);
const refresh = () => post('/auth/v1/token?grant_type=refresh_token', { refresh_token: randomUUID() }, flooder);

test.each([
  ['sign-ins', 10, () => signIn({ email: bram.email, password: bram.password }, '192.0.2.200')],
  ['refreshes', 100, refresh],
  ['publishes', 100, publish],
  ['tracker posts', 100, track],
])("a flood of %s holds up neither another person's Stop nor the flooder's own", async (_kind, count, send) => {
  const order = [];
  const requests = await whileDatabaseIsHeld(async () => {
    const flood = await reachServer(count, () => send().then(() => order.push('flood')));
    await expect.poll(() => server.pool.waitingCount).toBeGreaterThan(0);
    const ahead = server.pool.waitingCount;
    expect(ahead).toBeLessThanOrEqual(5);
    const stops = [anna, bram].map((who) => rpc(who, 'stop_everything', {}).then((status) => order.push(status)));
    await expect.poll(() => server.pool.waitingCount).toBeGreaterThanOrEqual(ahead + 2);
    return [...flood, ...stops];
  });
  await Promise.all(requests);
  expect(order.slice(0, -count / 2).filter((entry) => entry === 200)).toHaveLength(2);
});

test('a full queue refuses publishes, and never a stop, pause, decline or unpair', async () => {
  const [pair, proposal] = [{ pair_id: randomUUID() }, { proposal_id: randomUUID() }];
  const noes = { stop_share: pair, pause_share: pair, unpair: pair, decline_share: proposal, stop_everything: {} };
  for (const [name, args] of Object.entries(noes)) {
    const requests = await whileDatabaseIsHeld(() => reachServer(280, () => rpc(bram, name, args)));
    expect(await Promise.all(requests)).not.toContain(429);
  }
  const publishes = await whileDatabaseIsHeld(async () => {
    const requests = times(280, publish);
    expect(await Promise.race(requests)).toBe(429);
    return requests;
  });
  await Promise.all(publishes);
  expect(await publish()).toBe(200);
});
