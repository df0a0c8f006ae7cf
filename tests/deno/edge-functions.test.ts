// Runs the Edge Functions' own entry files in Deno, against a local server's API. `npm run test:deno` brings Deno.
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { SignJWT } from 'jose';
import { afterEach, expect, onTestFinished, test } from 'vitest';
import { packagePath } from '../../supabase/local/package-paths.ts';
import { DAY_S, GHENT, sharing } from '../db/helpers/scenes.ts';
import { useStage } from '../db/helpers/stage.ts';
import { look } from '../db/helpers/views.ts';
import { startMailbox } from '../support/mailbox.ts';
import { startPushService } from '../support/push-service.ts';
import { FORMAT_NAMES, postFix } from '../support/trackers.ts';

const stage = useStage();
let deno: ChildProcess;
afterEach(() => void deno.kill());

async function legacyKey() {
  const [secret] = await stage.sql("select value from local.secrets where name = 'jwt'");
  return new SignJWT({ role: 'service_role' }).setProtectedHeader({ alg: 'HS256' }).sign(Buffer.from(secret!.value));
}

async function serveFunction(name: string, settings = {}) {
  // Packages come from node_modules, and nothing but loopback may be reached.
  const flags = [
    '--no-lock',
    '--cached-only',
    '--node-modules-dir=manual',
    '--allow-net=127.0.0.1',
    '--allow-env',
    '--allow-sys',
  ];
  const folder = `supabase/functions/${name}`;
  deno = spawn('deno', ['run', ...flags, `--config=${folder}/deno.json`, `${folder}/index.ts`], {
    cwd: packagePath(''),
    env: {
      ...process.env,
      NO_COLOR: '1',
      DENO_NO_UPDATE_CHECK: '1',
      DENO_SERVE_ADDRESS: 'tcp:127.0.0.1:0',
      SUPABASE_URL: stage.server.url,
      SUPABASE_SERVICE_ROLE_KEY: await legacyKey(),
      ...settings,
    },
  });
  return new Promise<{ url: string }>((resolve, reject) => {
    let output = '';
    deno.stderr!.on('data', (chunk) => {
      const url = /Listening on (http:\/\/[\d.:]+)/.exec((output += chunk))?.[1];
      if (url) resolve({ url });
    });
    once(deno, 'close').then(() => reject(new Error(output)), reject);
  });
}

test('track takes every format, and drops the rest', async () => {
  const edge = await serveFunction('track');
  const { me, partner, pair } = await sharing(stage);
  const { key } = await me.call('link_tracker');
  for (const [lon, format] of FORMAT_NAMES.entries()) {
    const response = await postFix(edge, { key, ...GHENT, lon, taken_at_ms: Date.now() + 5000 }, format);
    expect([response.status, await response.text()]).toEqual([200, '[]']);
    expect(await look(partner, pair)).toMatchObject({ lat: GHENT.lat, lon });
  }
  expect((await fetch(edge.url, { method: 'POST', body: '{' })).status).toBe(200);
});

test('a secret key is preferred to the legacy one, and is sent as apikey only', async () => {
  const seen = [];
  const headers = { authorization: `Bearer ${await legacyKey()}` };
  // Like Supabase's gateway, it turns the key into a token for the service role.
  const gateway = createServer((request, response) => {
    seen.push([request.headers.apikey, request.headers.authorization]);
    void buffer(request)
      .then((body) => fetch(stage.server.url + request.url, { method: 'POST', headers, body }))
      .then(async (reply) => response.writeHead(reply.status).end(await reply.text()));
  });
  await once(gateway.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void gateway.close());
  const edge = await serveFunction('track', {
    SUPABASE_URL: `http://127.0.0.1:${gateway.address().port}`,
    SUPABASE_SECRET_KEYS: JSON.stringify({ default: 'sb_secret_abc' }),
  });
  const { me, partner, pair } = await sharing(stage);
  await postFix(edge, { key: (await me.call('link_tracker')).key, ...GHENT, taken_at_ms: Date.now() + 1 });
  expect(seen).toEqual([['sb_secret_abc', undefined]]);
  expect(await look(partner, pair)).toMatchObject(GHENT);
});

test('notify makes the keys, and sends a reminder by push and by mail', async () => {
  const [service, mailbox] = [await startPushService(), await startMailbox()];
  const edge = await serveFunction('notify', { SMTP_URL: mailbox.url });
  const anna = await stage.person('Anna');
  const device = service.newDevice(service.url);
  const { endpoint, p256dh, auth } = device.subscription;
  // Past `subscribe_push`, which takes no endpoint on loopback.
  await stage.sql(
    `insert into private.push_subscriptions (sign_in_id, person_id, endpoint, p256dh, auth, created_at)
     values ($1, $2, $3, $4, $5, now())`,
    [anna.signInId, anna.id, endpoint, p256dh, auth],
  );
  await anna.call('link_tracker');
  await stage.advanceClock(DAY_S);

  expect((await fetch(edge.url, { method: 'POST' })).status).toBe(204);
  const title = 'A tracker app was linked to your Samen account';
  expect(device.pushes).toMatchObject([{ title }]);
  expect(mailbox.mails).toMatchObject([{ to: [anna.email], subject: title }]);
  expect(device.signedBy).toBe((await anna.call('get_push_settings')).public_key);
  expect(await stage.count('outbox')).toBe(0);
  await Promise.all([service.close(), mailbox.close()]);
});
