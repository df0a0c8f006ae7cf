import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, type Page } from '@playwright/test';
import { startDemo } from '../../supabase/demo/start.ts';
import { startTestServer, temporaryFolder } from '../support/server.ts';
import { test } from './fixtures.ts';
import { couple, openAs, seenBy } from './scenes.ts';
import {
  at,
  bar,
  button,
  countWatches,
  expectUnseen,
  findPrompt,
  marker,
  moveTo,
  openLog,
  setHidden,
} from './steps.ts';

const INSTALLING = { ...at(10, 20), serviceWorkers: 'allow' } as const;
const WORKER_IDLE_MS = 3000;

const untilInstalled = (page: Page) =>
  expect.poll(() => page.evaluate('navigator.serviceWorker.controller?.state'), { timeout: 30_000 }).toBe('activated');
const cacheNames = (page: Page) => page.evaluate<string[]>('caches.keys()');
const cachedUrls = (page: Page) =>
  page.evaluate<string[]>(`(async () => {
    const requests = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
    return requests.flat().map((request) => request.url);
  })()`);

/** Turns a build into a later one, from which the chunk of the log screen is gone. */
function release(webDir: string) {
  const oldChunk = readdirSync(join(webDir, 'assets')).find((name) => /^log-screen-.*\.js$/.test(name))!;
  for (const name of readdirSync(webDir, { recursive: true, encoding: 'utf8' })) {
    if (/\.(gz|br)$/.test(name) || name.endsWith(oldChunk)) rmSync(join(webDir, name));
  }
  const edit = (name: string, change: (text: string) => string) =>
    writeFileSync(join(webDir, name), change(readFileSync(join(webDir, name), 'utf8')));
  writeFileSync(join(webDir, 'assets/log-screen-next.js'), '');
  edit('sw.js', (text) => text.replace(oldChunk, 'log-screen-next.js').replace(/[0-9a-f]{16}/, 'next'));
  edit('index.html', (text) => text.replace('<body', '<body data-release="next"'));
}

/**
 * Chromium stops the old worker to let a new one take over. A request at that moment starts it again, until it has been
 * idle for 30 s. Under Playwright's debugger it never counts as idle, so this stops it as Chromium would, only sooner.
 */
async function stopIdleOldWorkers(page: Page) {
  const devTools = await page.context().newCDPSession(page);
  const statuses = new Map<string, string>();
  let idle: NodeJS.Timeout | undefined;
  function stopOldOne() {
    if (page.isClosed() || ![...statuses.values()].includes('installed')) return;
    for (const [versionId, status] of statuses)
      if (status === 'activated') devTools.send('ServiceWorker.stopWorker', { versionId }).catch(() => {});
  }
  devTools.on('ServiceWorker.workerVersionUpdated', ({ versions }) => {
    for (const { versionId, status } of versions) statuses.set(versionId, status);
    clearTimeout(idle);
    idle = setTimeout(stopOldOne, WORKER_IDLE_MS);
  });
  await devTools.send('ServiceWorker.enable');
}

test('the manifest names icons that exist, at their stated size', async ({ server }) => {
  const manifest = await (await fetch(`${server.url}/manifest.webmanifest`)).json();
  expect(manifest).toMatchObject({ name: 'Samen', start_url: '/', display: 'standalone' });
  expect(manifest.icons).toContainEqual(expect.objectContaining({ purpose: 'maskable' }));
  for (const { src, sizes } of [...manifest.icons, { src: '/icons/apple-touch-180.png', sizes: '180x180' }]) {
    const png = Buffer.from(await (await fetch(server.url + src)).arrayBuffer());
    expect(`${png.readUInt32BE(16)}x${png.readUInt32BE(20)}`).toBe(sizes);
  }
});

test('after a share only the build is cached; the app opens offline, takes a Stop and recovers', async ({
  server,
  newDevice,
}) => {
  const { anna, bram, pair_id, path } = await couple(server);
  const page = await newDevice(INSTALLING);
  const watches = await countWatches(page);
  await openAs(page, anna);
  await untilInstalled(page);
  await page.goto(path);
  await bram.call('publish_position', { lat: 10.012345, lon: 20 });
  await expect(marker(page, 'Bram')).toBeVisible();
  await expect.poll(() => seenBy(bram, pair_id)).toMatchObject({ lat: 10 });

  const assets = readdirSync(join(server.settings.webDir, 'assets')).filter((name) => !/\.(gz|br|map)$/.test(name));
  const build = ['', 'favicon.svg', 'start-guard.js', 'preload-language.js', ...assets.map((name) => `assets/${name}`)];
  expect((await cachedUrls(page)).toSorted()).toEqual(build.map((file) => `${server.url}/${file}`).toSorted());
  expect(await page.evaluate('JSON.stringify([localStorage, sessionStorage])')).not.toContain('10.012345');

  await page.context().setOffline(true);
  await expect(page.getByText('You are offline.')).toBeVisible();
  const startedBefore = watches.started;
  const response = await page.reload();
  expect(response?.fromServiceWorker()).toBe(true);
  await expect(page.getByText('cannot tell who can see you')).toBeVisible();
  await expect(page.getByRole('heading', { name: 'You are offline' })).toBeVisible();
  await expect(page.locator('body')).not.toContainText(/Nobody can see you|Bram/);
  await button(page, 'Stop everything').click();
  await page.reload();
  await expect(page.getByText('may still see your last position')).toBeVisible();

  await page.context().setOffline(false);
  await expectUnseen(page);
  expect([await seenBy(bram, pair_id), watches.started]).toEqual(['not_shared', startedBefore]);
});

test('an update waits for a tap, and a tab that has not accepted it keeps working', async ({ server, newDevice }) => {
  test.slow();
  const webDir = temporaryFolder();
  cpSync(server.settings.webDir, webDir, { recursive: true });
  const own = await startTestServer({ webDir });
  try {
    const { anna, bram, pair_id, path } = await couple(own);
    const page = await newDevice({ ...INSTALLING, baseURL: own.url });
    await openAs(page, anna, path);
    await untilInstalled(page);
    await expect(button(page, 'Update')).toBeHidden();
    let loads = 0;
    page.on('load', () => loads++);

    release(webDir);
    await setHidden(page, false);
    await expect(button(page, 'Update')).toBeVisible();
    const second = await page.context().newPage();
    await second.goto('/');
    await expect(second.locator('body')).not.toHaveAttribute('data-release');
    await findPrompt(second, 'A new version is ready.');
    await stopIdleOldWorkers(page);
    await button(second, 'Update').click();
    await expect(second.locator('body')).toHaveAttribute('data-release', 'next', { timeout: 30_000 });
    await expect(bar(second)).toContainText('Bram');
    await second.close();

    await moveTo(page, 10.01, 20);
    await expect.poll(() => seenBy(bram, pair_id)).toMatchObject({ lat: 10.01 });
    await openLog(page);
    await expect(page.getByRole('heading', { level: 1 })).toContainText(/log/i);
    expect([loads, (await cacheNames(page)).length]).toEqual([0, 2]);

    await page.goBack();
    await button(page, 'Update').click();
    await expect(page.locator('body')).toHaveAttribute('data-release', 'next');
    await expect.poll(() => cacheNames(page)).toEqual(['samen-app-next']);
    await expect(button(page, 'Update')).toBeHidden();
    await page.close();
  } finally {
    await own.close();
    rmSync(webDir, { recursive: true });
  }
});

test('the demo removes a service worker from its address, and leaves none', async ({ newDevice }) => {
  test.slow();
  const normal = await startTestServer();
  const page = await newDevice({ ...INSTALLING, baseURL: normal.url });
  await page.goto('/');
  await untilInstalled(page).finally(() => normal.close());

  const demo = await startDemo({ ...normal.settings, port: Number(new URL(normal.url).port) }, () => {});
  try {
    await stopIdleOldWorkers(page);
    // This gives the old app from its cache, until the demo's worker reloads it.
    await page.goto('/', { waitUntil: 'commit' });
    await expect(page.getByText(/^Demo: .*simulated/)).toBeVisible({ timeout: 30_000 });
    expect(await page.evaluate(`'serviceWorker' in navigator`)).toBe(false);
    await page.goto('/config.json');
    await expect.poll(() => page.evaluate('navigator.serviceWorker.getRegistrations()')).toEqual([]);
    expect(await cacheNames(page)).toEqual([]);
    await page.close();
  } finally {
    await demo.close();
  }
});
