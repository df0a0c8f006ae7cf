import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { parseTiles } from '../../supabase/local/tiles.ts';
import { writeWaterWorld } from '../support/pmtiles.ts';
import { startTestServer, temporaryFolder } from '../support/server.ts';
import { test } from './fixtures.ts';
import { at, sharingWithBram } from './steps.ts';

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
  const [sea, land] = ['207,227,234,255', '241,235,224,255'];
  await expect.poll(() => tileColours(page, '.world-outline canvas')).toEqual(expect.arrayContaining([sea, land]));
  await expect(page.getByRole('link', { name: 'GeoNames' })).toBeVisible();
  await expect(page.getByText(/^\d+ km north-west of you$/)).toBeVisible();
  await page.emulateMedia({ colorScheme: 'dark' });
  await expect.poll(() => tileColours(page, '.world-outline canvas')).toContain('22,35,44,255');
});

test('a .pmtiles file is served in ranges by Samen itself, and drawn', async ({ newDevice }) => {
  const folder = temporaryFolder();
  writeWaterWorld(join(folder, 'water.pmtiles'));
  const server = await startTestServer({ tiles: parseTiles(join(folder, 'water.pmtiles')) });
  const part = await fetch(`${server.url}/tiles.pmtiles`, { headers: { range: 'bytes=2-6' } });
  expect([part.status, await part.text()]).toEqual([206, 'Tiles']);
  expect(await (await fetch(`${server.url}/config.json`)).text()).not.toContain(folder);

  const page = await newDevice({ ...at(51.05, 3.72), baseURL: server.url });
  const { bram } = await sharingWithBram(server, page);
  await bram.call('publish_position', { lat: 55.95, lon: -3.19 });
  const water = '128,222,234,255';
  await expect.poll(() => tileColours(page, '.leaflet-layer:not(.world-outline) canvas')).toContain(water);
  await expect(page.getByRole('link', { name: 'OpenStreetMap' })).toBeVisible();
  await page.close();
  await server.close();
  rmSync(folder, { recursive: true });
});
