import { afterAll, expect, test } from 'vitest';
import { createDevices } from '../support/device.ts';
import { signUp } from '../support/people.ts';
import { startTestServer } from '../support/server.ts';
import './account-helpers.ts';

const server = await startTestServer({ tokenLifetimeS: 3 });
const devices = createDevices(server);
afterAll(async () => {
  devices.close();
  await server.close();
});

async function untilTokenIsRefused({ storage }) {
  const { access_token } = JSON.parse(storage.saved.get('sb-127-auth-token'));
  const headers = { authorization: `Bearer ${access_token}`, 'content-type': 'application/json' };
  const ask = () => fetch(`${server.url}/rest/v1/rpc/get_overview`, { method: 'POST', headers, body: '{}' });
  await expect.poll(async () => (await ask()).status, { interval: 200 }).toBe(401);
}

test('a viewer who is offline until the server refuses its token catches up, twice', async () => {
  const [ann, bo] = [await signUp(server, 'Ann'), await signUp(server, 'Bo')];
  const { code } = await ann.call('create_invitation', { duration_s: 3600 });
  const { pair_id } = await bo.call('redeem_invitation', { code, precision_level: 'exact' });
  const phone = await devices.open(ann);
  phone.device.look(pair_id);

  for (const lat of [10.01, 10.02]) {
    const proposal = await phone.until(({ overview }) => overview.pairs[0].proposal);
    await phone.device.accept(pair_id, proposal, 'exact');
    await bo.call('publish_position', { lat, lon: 20 });
    await phone.until(({ looks }) => JSON.stringify(looks).includes(String(lat)));

    phone.network.setOnline(false);
    await untilTokenIsRefused(phone);
    await bo.call('stop_share', { pair_id });
    phone.network.setOnline(true);
    await phone.until(({ overview }) => overview.pairs[0].share === null);
    expect(JSON.stringify(phone.snapshot().looks)).not.toContain(String(lat));
    await bo.call('propose_share', { pair_id, duration_s: 3600, precision_level: 'exact' });
  }
});

test('a device whose clock stood still changes the password with a token that has run out', async () => {
  const ann = await signUp(server, 'Ann');
  const phone = await devices.signIn(ann, { standsStill: true });
  await untilTokenIsRefused(phone);
  const changing = phone.device.account.changePassword({ current: ann.password, password: 'only I know this' });
  await expect(changing).resolves.toBeUndefined();
});
