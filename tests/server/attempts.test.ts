import { randomUUID } from 'node:crypto';
import { afterAll, describe, expect, test } from 'vitest';
import { addressOf } from '../../supabase/local/http/client-address.ts';
import { startTestServer } from '../support/server.ts';

const server = await startTestServer({ trustProxy: true, authRateLimit: 12 });
afterAll(() => server.close());

async function post(path, body, headers = {}, { url } = server) {
  const response = await fetch(url + path, { method: 'POST', body: JSON.stringify(body), headers });
  await response.arrayBuffer();
  return response.status;
}

const from = (address) => ({ 'x-forwarded-for': address });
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

  test("strangers' wrong guesses do not lock the owner out at an address they signed in from", async () => {
    const owner = { email: 'anna@bücher.example', password: 'a long password' };
    const wrong = { email: 'anna@xn--bcher-kva.example', password: 'a wrong guess', token: '0123456789' };
    const [home, work] = ['10.0.0.1', '10.0.0.2'];
    expect(await post('/auth/v1/signup', owner, from(home))).toBe(200);
    expect(await signIn(owner, work)).toBe(200);
    for (const path of ['token?grant_type=password', 'verify', 'resend']) {
      const attempt = (address) => post(`/auth/v1/${path}`, { ...wrong, type: 'signup' }, from(address));
      await Promise.all(times(10, (n) => attempt(`10.0.1.${n}`)));
      expect(await attempt('10.0.2.1')).toBe(429);
      expect(await attempt(home)).not.toBe(429);
    }
    expect([await signIn(owner, home), await signIn(owner, '10.0.2.1')]).toEqual([200, 429]);

    // A familiar address has a limit too, and using it up locks out no other.
    for (let guess = 0; guess < 10; guess++) expect(await signIn(wrong, work)).toBe(400);
    expect([await signIn(owner, work), await signIn(owner, home)]).toEqual([429, 200]);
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
    ['[2001:DB8::1]:443', '2001:db8::/56'],
    ['2001:db8:0:1ff::1', '2001:db8:0:100::/56'],
    ['::ffff:c000:201', '192.0.2.1'],
    ['fe80::1%br-lan.2', 'fe80::/56'],
    ['nonsense', '127.0.0.1'],
    [undefined, '127.0.0.1'],
  ])('a proxy that says %s means %s', (header, address) => {
    expect(addressOf({ headers: from(header), socket: { remoteAddress: '::ffff:127.0.0.1' } }, true)).toBe(address);
  });
});
