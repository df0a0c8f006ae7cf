import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { parseTiles } from '../../supabase/local/tiles.ts';
import { writeWaterWorld } from '../support/pmtiles.ts';
import { startTestServer, temporaryFolder } from '../support/server.ts';
import { type Server, test } from './fixtures.ts';
import { at, button, map, sharingWithBram } from './steps.ts';

function useTileUrl(page, url) {
  return page.route('**/config.json', async (route) => {
    const config = await (await route.fetch()).json();
    await route.fulfill({ json: { ...config, tiles: { kind: 'url', url, attribution: 'Test tiles' } } });
  });
}

/** The colours at the corners of the drawn tiles. */
function tileColours(page, selector) {
  return page
    .locator(selector)
    .evaluateAll((canvases) => [
      ...new Set(canvases.map((canvas) => canvas.getContext('2d').getImageData(5, 5, 1, 1).data.join())),
    ]);
}

test('tiles get an origin-only Referer, and are credited', async ({ server, newDevice }) => {
  const page = await newDevice({ ...at(10, 20), serviceWorkers: 'block' });
  await useTileUrl(page, `${server.url}/favicon.svg?tile={z}/{x}/{y}`);
  const tile = page.waitForRequest(/tile=/, { timeout: 60_000 });
  await sharingWithBram(server, page);
  expect(await (await tile).headerValue('referer')).toBe(`${server.url}/`);
  await expect(page.getByText('Test tiles')).toBeInViewport();
});

test('when tiles fail, the map shows the bundled land and sea', async ({ server, newDevice }) => {
  const page = await newDevice({ ...at(51.05, 3.72), serviceWorkers: 'block' });
  await useTileUrl(page, `${server.url}/missing/{z}/{x}/{y}.png`);
  const { bram } = await sharingWithBram(server, page);
  await bram.call('publish_position', { lat: 55.95, lon: -3.19 });
  await button(page, 'Show everyone').click();
  const [sea, land] = ['142,198,230,255', '244,239,228,255'];
  await expect.poll(() => tileColours(page, '.world-outline canvas')).toEqual(expect.arrayContaining([sea, land]));
  await expect(page.getByRole('link', { name: 'GeoNames' })).toBeVisible();
  await expect(page.getByText(/^\d+ km north-west$/)).toBeVisible();
  await page.emulateMedia({ colorScheme: 'dark' });
  await expect.poll(() => tileColours(page, '.world-outline canvas')).toContain('20,61,92,255');
});

test('tiles that failed are shown once they load', async ({ server, newDevice }) => {
  const page = await newDevice(at(10, 20));
  await useTileUrl(page, `${server.url}/favicon.svg?tile={z}/{x}/{y}`);
  await page.route(/tile=/, (route) => route.abort());
  const outline = page.waitForRequest(/countries-50m/, { timeout: 60_000 });
  await sharingWithBram(server, page);
  await outline;
  await expect(page.getByRole('figure', { name: 'Your position' })).toBeInViewport();
  const unloaded = page.locator('.picture-tiles img:not(.leaflet-tile-loaded)');
  await expect(unloaded).not.toHaveCount(0);
  await page.unroute(/tile=/);
  await expect(unloaded).toHaveCount(0, { timeout: 60_000 });
});

test('the outline comes once it loads', async ({ server, newDevice }) => {
  const page = await newDevice(at(10, 20));
  await page.route(/countries-50m.*\.json/, (route) => route.abort(), { times: 1 });
  const failure = page.waitForEvent('requestfailed', (request) => request.url().includes('countries-50m'));
  const { bram } = await sharingWithBram(server, page);
  await bram.call('publish_position', { lat: 15, lon: 20 });
  await button(page, 'Show everyone').click();
  await failure;
  await expect(page.locator('.world-outline canvas')).not.toHaveCount(0);
});

test('a Stop in the middle of a zoom removes the map without an error', async ({ server, newDevice }) => {
  const page = await newDevice(at(10, 20));
  await sharingWithBram(server, page);
  await expect(page.getByRole('figure', { name: 'Your position' })).toBeInViewport();
  await expect(page.locator('.leaflet-zoom-anim')).toHaveCount(0);
  // In the page, since a zoom is over before a second command could arrive. The fixture fails at any page error.
  const wasZooming = await page.evaluate(async () => {
    const nextFrame = () => new Promise(requestAnimationFrame);
    document.querySelector<HTMLElement>('[aria-label="Zoom out"]')!.click();
    await nextFrame();
    const isZooming = document.querySelector('.leaflet-zoom-anim') !== null;
    document.querySelector<HTMLElement>('header button')!.click();
    // Fires after Leaflet's own timer of 250 ms.
    await new Promise((resolve) => setTimeout(resolve, 300));
    return isZooming;
  });
  expect(wasZooming).toBe(true);
  await expect(map(page)).toBeHidden();
});

test.describe('a .pmtiles file', () => {
  const WATER = '142,198,230,255';
  let folder: string;
  let server: Server;

  test.beforeAll(async () => {
    folder = temporaryFolder();
    writeWaterWorld(join(folder, 'water.pmtiles'));
    server = await startTestServer({ tiles: parseTiles(join(folder, 'water.pmtiles')) });
  });
  test.afterAll(async () => {
    await server.close();
    rmSync(folder, { recursive: true });
  });

  test('is served in ranges by Samen itself, drawn, and credited legibly', async ({ newDevice }) => {
    const part = await fetch(`${server.url}/tiles.pmtiles`, { headers: { range: 'bytes=2-6' } });
    expect([part.status, await part.text()]).toEqual([206, 'Tiles']);
    expect(await (await fetch(`${server.url}/config.json`)).text()).not.toContain(folder);

    const page = await newDevice({ ...at(51.05, 3.72), baseURL: server.url, viewport: { width: 360, height: 640 } });
    const { bram } = await sharingWithBram(server, page);
    await bram.call('publish_position', { lat: 55.95, lon: -3.19 });
    await button(page, 'Show everyone').click();
    await expect.poll(() => tileColours(page, '.streets canvas')).toContain(WATER);
    for (const name of ['OpenStreetMap', 'GeoNames']) {
      await expect(page.getByRole('link', { name })).toBeInViewport({ ratio: 1 });
      await expect(page.getByRole('link', { name })).toHaveCSS('font-size', '12px');
    }
  });

  for (const [part, isLost] of Object.entries({
    'its header': (range: string) => range.startsWith('bytes=0-'),
    'its tiles': (range: string) => !range.startsWith('bytes=0-'),
  })) {
    test(`is drawn when the signal returns, after ${part} failed to load`, async ({ newDevice }) => {
      const page = await newDevice({ ...at(51.05, 3.72), baseURL: server.url, reducedMotion: 'reduce' });
      let failures = 0;
      await page.route('**/tiles.pmtiles', (route) => {
        if (!isLost(route.request().headers().range)) return route.continue();
        failures++;
        return route.abort('internetdisconnected');
      });
      await sharingWithBram(server, page);
      await expect(page.getByRole('figure', { name: 'Your position' })).toBeInViewport();
      await expect.poll(() => failures).toBeGreaterThan(0);
      expect(await tileColours(page, '.streets canvas')).not.toContain(WATER);

      await page.unroute('**/tiles.pmtiles');
      await expect.poll(() => tileColours(page, '.streets canvas')).toEqual([WATER]);
    });
  }
});
