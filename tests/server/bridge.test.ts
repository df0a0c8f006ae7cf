import { SignJWT } from 'jose';
import { afterAll, expect, test } from 'vitest';
import { createPlaces } from '../../supabase/local/realtime/places.ts';
import { signInAgain, signUp } from '../support/people.ts';
import { startTestServer } from '../support/server.ts';
import { openSocket } from '../support/socket.ts';

const server = await startTestServer({ trustProxy: true });
afterAll(() => server.close());
const anna = await signUp(server, 'Anna');
const DROPPED = 1006;

async function listening(person, headers?) {
  const ear = await openSocket(server, headers);
  expect(await ear.join(person)).toBe('ok');
  return ear;
}

async function hears(ear, { id }) {
  const witness = await listening(anna);
  ear.events.length = 0;
  await server.sql(`select realtime.send('{}', 'changed', $1)`, [`user:${id}`]);
  await expect.poll(() => witness.events).toContain('broadcast');
  await ear.heartbeat();
  return ear.events.includes('broadcast');
}

test('a sign-out closes the channel of that device only, and its token cannot join again', async () => {
  const laptop = await signInAgain(server, anna);
  const [phoneEar, laptopEar] = [await listening(anna), await listening(laptop)];
  await laptop.client.auth.signOut({ scope: 'local' });
  await expect.poll(() => laptopEar.events).toContain('phx_close');
  expect(await laptopEar.join(laptop)).toBe('error');
  expect([await hears(phoneEar, anna), await hears(laptopEar, anna)]).toEqual([true, false]);
});

test('a channel closes when its token runs out', async () => {
  const [{ value: secret }] = await server.sql(`select value from local.secrets where name = 'jwt'`);
  const token = await new SignJWT({ sub: anna.id, session_id: anna.signInId, role: 'authenticated' })
    .setProtectedHeader({ alg: 'HS256' })
    .setExpirationTime('5s')
    .sign(Buffer.from(secret));
  const ear = await listening({ ...anna, token });
  await expect.poll(() => ear.events).toContain('phx_close');
  expect(await hears(ear, anna)).toBe(false);
});

test('a frame past 8 KiB closes the socket', async () => {
  const ear = await openSocket(server);
  expect(await ear.ask('phoenix', 'heartbeat', { padding: 'a'.repeat(8000) })).toBe('ok');
  expect(await ear.ask('phoenix', 'heartbeat', { padding: 'a'.repeat(8200) })).toBe('closed');
});

test.each(['joins', 'pings'])('a flood of %s closes the socket', async (kind) => {
  const ear = await openSocket(server);
  for (let count = 0; count < 121; count++) {
    if (kind === 'joins') void ear.join(anna);
    else ear.socket.ping();
  }
  expect(await ear.closed).toBe(DROPPED);
});

test('a socket joins at most four channels', async () => {
  const ear = await listening(anna);
  const replies = [];
  for (const name of ['Bram', 'Cleo', 'Daan', 'Els']) replies.push(await ear.join(await signUp(server, name)));
  expect(replies).toEqual(['ok', 'ok', 'ok', 'error']);
});

test("a person's 33rd listener takes the place of their oldest", async () => {
  const bram = await signUp(server, 'Bram');
  const ears = [];
  for (let count = 0; count < 33; count++) ears.push(await listening(bram));
  await Promise.all(ears.map((ear) => ear.heartbeat()));
  expect(ears.filter((ear) => ear.events.includes('phx_close'))).toEqual([ears[0]]);
});

test('sockets that never join give way to one that does, and push out no listener', async () => {
  const headers = { 'x-forwarded-for': '192.0.2.1' };
  const [first, elsewhere] = [await listening(anna, headers), await openSocket(server)];
  const idle = [];
  for (let count = 0; count < 199; count++) idle.push(await openSocket(server, headers));
  await listening(anna, headers);
  expect(await idle[0].closed).toBe(DROPPED);
  for (const ear of [first, elsewhere, idle[1]]) expect(await ear.heartbeat()).toBe('ok');
});

test('listeners from one address cannot take every place, and a freed place can be taken', () => {
  const places = createPlaces({ total: 3, perAddress: 2 });
  const take = (address) => places.take({ address, isListening: () => true, evict: () => expect.unreachable() });
  const taken = ['a', 'a', 'a', 'b', 'c'].map(take);
  expect(taken.map(Boolean)).toEqual([true, true, false, true, false]);
  taken[0]();
  expect(take('c')).not.toBeNull();
});

test('a socket that does not read is dropped', async () => {
  const cleo = await signUp(server, 'Cleo');
  const [slow, witness] = [await listening(cleo), await listening(anna)];
  slow.socket.pause();
  // More than the kernel's buffers hold.
  const count = 3000;
  await server.sql(
    `select count(realtime.send(jsonb_build_object('n', n, 'padding', repeat('a', 7000)), 'changed', $1))
     from generate_series(1, $2::integer) n`,
    [`user:${cleo.id}`, count],
  );
  expect(await hears(witness, anna)).toBe(true);
  slow.socket.resume();
  expect(await slow.closed).toBe(DROPPED);
  expect(slow.events.length).toBeLessThan(count);
});
