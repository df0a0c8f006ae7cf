import { expect } from '@playwright/test';
import { test } from './fixtures.ts';
import { at, sharingWithBram } from './steps.ts';

test('tiles get an origin-only Referer, and are credited', async ({ server, newDevice }) => {
  const page = await newDevice(at(10, 20));
  await page.route('**/config.json', async (route) => {
    const config = await (await route.fetch()).json();
    const tiles = { kind: 'url', url: `${server.url}/favicon.svg?tile={z}/{x}/{y}`, attribution: 'Test tiles' };
    await route.fulfill({ json: { ...config, tiles } });
  });
  const tile = page.waitForRequest(/tile=/, { timeout: 60_000 });
  await sharingWithBram(server, page);
  expect(await (await tile).headerValue('referer')).toBe(`${server.url}/`);
  await expect(page.getByText('Test tiles')).toBeInViewport();
});
