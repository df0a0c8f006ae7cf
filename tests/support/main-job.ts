// Run as a process of its own, because Node reads NODE_EXTRA_CA_CERTS only when it starts.
import assert from 'node:assert/strict';
import { connect, GHENT } from '../db/helpers/scenes.ts';
import { signUp } from './people.ts';

const url = process.argv[2]!;
const page = await (await fetch(url)).text();
const script = await fetch(url + /src="(\/assets\/[^"]+\.js)"/.exec(page)![1]);
assert.match(script.headers.get('content-type')!, /javascript/);

const { supabaseKey: key } = await (await fetch(`${url}/config.json`)).json();
const anna = await signUp({ url, key }, 'Anna');
const bram = await signUp({ url, key }, 'Bram');
const pair = await connect(anna, bram);
await anna.call('publish_position', GHENT);
await bram.call('open_look', pair);
assert.equal((await bram.call('read_position', pair)).position.lat, GHENT.lat);

await bram.client.realtime.setAuth();
const channel = bram.client.channel(`user:${bram.id}`, { config: { private: true } });
const pinged = new Promise((resolve) => channel.on('broadcast', { event: '*' }, resolve));
assert.equal(await new Promise((resolve) => channel.subscribe(resolve)), 'SUBSCRIBED');
await anna.call('stop_share', pair);
await pinged;
await assert.rejects(bram.call('read_position', pair), { message: 'not_shared' });
console.log('Shared, seen, pinged and stopped.');
process.exit(0);
