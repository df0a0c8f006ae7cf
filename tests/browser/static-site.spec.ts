import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { expect, type Route } from '@playwright/test';
import { getMimeType } from 'hono/utils/mime';
import { packagePath } from '../../supabase/local/package-paths.ts';
import { temporaryFolder } from '../support/server.ts';
import { test } from './fixtures.ts';
import { at, expectUnseen, marker, sharingWithBram } from './steps.ts';

function writeSite(folder: string, url: string, key: string) {
  const args = [folder, '--supabase-url', url, '--supabase-key', key, '--tiles', 'none'];
  execFileSync('npx', ['tsx', 'supabase/scripts/write-site.ts', ...args], { cwd: packagePath(''), stdio: 'pipe' });
}

/** Serves a folder as a static host does, with the headers that its `_headers` file gives every path. */
function hostStatically(folder: string) {
  const [forEveryPath] = readFileSync(join(folder, '_headers'), 'utf8').split(/\n(?=\/)/);
  const headers = Object.fromEntries(
    [...forEveryPath!.matchAll(/^ +(\S+): (.*)$/gm)].map(([, name, value]) => [name, value]),
  );
  return createServer((request, response) => {
    const path = new URL(request.url!, 'http://site').pathname;
    const file = join(folder, path !== '/' && existsSync(join(folder, path)) ? path : 'index.html');
    response.writeHead(200, { ...headers, 'content-type': getMimeType(file) }).end(readFileSync(file));
  });
}

/** Supabase allows every origin, and the local server none. */
async function allowAnyOrigin(route: Route) {
  const response = await route.fetch();
  await route.fulfill({ response, headers: { ...response.headers(), 'access-control-allow-origin': '*' } });
}

test('the static site works, under its own headers, with the API on another origin', async ({ server, newDevice }) => {
  const folder = temporaryFolder();
  expect(() => writeSite(folder, server.url, 'sb_secret_abc')).toThrow('Give the publishable or anon one');
  writeSite(folder, server.url, 'sb_publishable_abc');
  const host = hostStatically(folder);
  await new Promise<void>((resolve) => host.listen(0, '127.0.0.1', resolve));
  const page = await newDevice({ ...at(10, 20), baseURL: `http://127.0.0.1:${(host.address() as AddressInfo).port}` });
  await page.route(`${server.url}/**`, allowAnyOrigin);
  const socket = page.waitForEvent('websocket', { timeout: 60_000 });

  const { bram, pair_id } = await sharingWithBram(server, page);
  expect(new URL((await socket).url()).host).toBe(new URL(server.url).host);
  await bram.call('publish_position', { lat: 10.001, lon: 20 });
  await expect(marker(page, 'Bram')).toBeVisible();
  await bram.call('stop_share', { pair_id });
  await expectUnseen(page);
  expect((await page.reload())!.headers()['content-security-policy']).toContain(`connect-src 'self' ${server.url}`);

  await page.unrouteAll({ behavior: 'ignoreErrors' });
  host.close().closeAllConnections();
  rmSync(folder, { recursive: true });
});
