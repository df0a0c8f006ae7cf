import { gzipSync } from 'node:zlib';
import { expect, type Route } from '@playwright/test';
import { dutch } from '../../web/src/i18n/dutch.ts';
import { english } from '../../web/src/i18n/english.ts';
import { french } from '../../web/src/i18n/french.ts';
import { signUp } from '../support/people.ts';
import { test } from './fixtures.ts';
import { at, button } from './steps.ts';

const MAX_GZIPPED_BYTES = 180_000;

for (const [locale, words] of Object.entries({ en: english, nl: dutch, fr: french })) {
  test(`an invitation link takes at most 180 kB of JavaScript up to the yes, in ${locale}`, async ({
    server,
    newDevice,
  }) => {
    const anna = await signUp(server, 'Anna');
    const { code } = await anna.call('create_invitation', { duration_s: 3600 });
    const page = await newDevice({ locale });
    const scripts = new Set<string>();
    page.on('request', (request) => request.url().endsWith('.js') && scripts.add(request.url()));

    await page.goto(`/invite#${code}`);
    await page.getByLabel(words.account.name).fill('Bram');
    await expect(button(page, words.consent.yes)).toBeEnabled();

    let bytes = 0;
    for (const url of scripts) bytes += gzipSync(await (await fetch(url)).arrayBuffer()).length;
    console.log(`${locale}: ${bytes} bytes gzipped in ${scripts.size} scripts`);
    expect(scripts.size).toBeGreaterThan(1);
    expect(bytes).toBeLessThanOrEqual(MAX_GZIPPED_BYTES);
  });

  test(`its Yes is on the first screenful of a small phone, in ${locale}`, async ({ server, newDevice }) => {
    const anna = await signUp(server, 'Anna');
    const { code } = await anna.call('create_invitation', { duration_s: 3600 });
    const page = await newDevice({ locale, viewport: { width: 360, height: 640 }, seals: true, ...at(10, 20) });
    await page.goto(`/invite#${code}`);
    await expect(button(page, words.consent.yes)).toBeInViewport({ ratio: 0.5 });
    // Any smaller, and an iPhone zooms in on it.
    await expect(page.getByLabel(words.account.name)).toHaveCSS('font-size', '16px');
  });
}

test('the words and the config are asked for once, before the app has arrived', async ({ newDevice }) => {
  const page = await newDevice({ locale: 'nl' });
  const asked: string[] = [];
  page.on('request', (request) => asked.push(...(/config\.json|dutch|english|french/.exec(request.url()) ?? [])));
  const held: Route[] = [];
  await page.route('**/assets/index-*.js', (route) => void held.push(route));
  await page.goto('/', { waitUntil: 'commit' });
  await expect.poll(() => asked.toSorted()).toEqual(['config.json', 'dutch']);

  await held[0]!.continue();
  await expect(page.getByLabel(dutch.account.email)).toBeVisible();
  expect(asked).toHaveLength(2);
});

test('the build is served compressed, and only files named by their hash are kept for good', async ({ server }) => {
  const html = await (await fetch(server.url)).text();
  const entry = /\/assets\/[^"]+\.js/.exec(html)![0];
  const lasting = 'public, max-age=31536000, immutable';
  for (const [path, caching] of [
    [entry, lasting],
    ['/people', 'no-cache'],
    ['/sw.js', 'no-cache'],
  ]) {
    const bodies = new Set<string>();
    for (const encoding of ['br', 'gzip', 'identity']) {
      const response = await fetch(server.url + path, { headers: { 'accept-encoding': encoding } });
      expect(response.headers.get('content-encoding') ?? 'identity').toBe(encoding);
      expect(response.headers.get('cache-control')).toBe(caching);
      bodies.add(await response.text());
    }
    expect(bodies.size).toBe(1);
  }
  const missing = await fetch(`${server.url}/assets/gone.js`);
  expect([missing.status, missing.headers.get('cache-control')]).toEqual([404, 'no-cache']);
});
