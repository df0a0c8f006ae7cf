import { exec } from 'node:child_process';
import { promisify } from 'node:util';
import { afterAll, expect, test } from 'vitest';
import { connect, GHENT } from '../db/helpers/scenes.ts';
import { look } from '../db/helpers/views.ts';
import { type Person, signUp } from '../support/people.ts';
import { createPostgresDatabase, startTestServer } from '../support/server.ts';

const database = await createPostgresDatabase(process.env.TEST_DATABASE_URL!);
// At the same moment, on an empty database.
const servers = await Promise.all([1, 2].map(() => startTestServer({ databaseUrl: database.url })));
const pgCtl = (args: string) => promisify(exec)(`${process.env.TEST_PG_CTL} ${args}`);

afterAll(async () => {
  await Promise.all(servers.map((server) => server.close()));
  await database.drop();
});

/** Anna uses one server, and Bram listens on the other. */
async function sharingAcrossServers() {
  const [anna, bram] = [await signUp(servers[0]!, 'Anna'), await signUp(servers[1]!, 'Bram')];
  const pair = await connect(anna, bram);
  await bram.call('open_look', pair);
  return { anna, bram, pair, ...(await listen(bram)) };
}

async function listen(who: Person) {
  const heard: string[] = [];
  const joins: string[] = [];
  await who.client.realtime.setAuth();
  who.client
    .channel(`user:${who.id}`, { config: { private: true } })
    .on('broadcast', { event: '*' }, ({ event }) => heard.push(event))
    .subscribe((status) => status === 'SUBSCRIBED' && joins.push(status));
  await expect.poll(() => joins.length).toBe(1);
  return { heard, joins };
}

test('two servers on one Postgres deliver each other’s pings', async () => {
  const { anna, bram, pair, heard } = await sharingAcrossServers();
  await anna.call('publish_position', GHENT);
  await expect.poll(() => heard).toEqual(['moved']);
  expect(await look(bram, pair)).toMatchObject(GHENT);
  await anna.call('stop_share', pair);
  await expect.poll(() => heard).toEqual(['moved', 'changed']);
  await bram.client.removeAllChannels();
});

test('while Postgres is down a stop fails; afterwards calls and pings work again by themselves', async () => {
  const { anna, bram, pair, heard, joins } = await sharingAcrossServers();
  await pgCtl('stop -m immediate');
  try {
    await expect(anna.call('stop_share', pair)).rejects.toMatchObject({ status: 503 });
    expect((await fetch(`${servers[0]!.url}/healthz`)).status).toBe(503);
  } finally {
    // Unlike `start`, this takes the port from the last start.
    await pgCtl('restart');
  }
  // The bridge drops its sockets, so that clients come back and ask what they missed.
  await expect.poll(() => joins.length, { timeout: 60_000 }).toBe(2);
  await anna.call('stop_share', pair);
  await expect.poll(() => heard).toContain('changed');
  await expect(look(bram, pair)).rejects.toThrow('not_shared');
  await bram.client.removeAllChannels();
});
