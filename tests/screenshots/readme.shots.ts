import { expect, type Page } from '@playwright/test';
import { packagePath } from '../../supabase/local/package-paths.ts';
import { parseTiles } from '../../supabase/local/tiles.ts';
import { test } from '../browser/fixtures.ts';
import { openAs } from '../browser/scenes.ts';
import { at, bar, button, marker } from '../browser/steps.ts';
import { HERE } from '../browser/tour.ts';
import { signUp } from '../support/people.ts';
import { startTestServer } from '../support/server.ts';

const { SAMEN_SCREENSHOT_TILES: tiles = 'none', SAMEN_SCREENSHOT_PLACE: place = HERE.join() } = process.env;
const [lat, lon] = place.split(',').map(Number);

async function save(page: Page, name: string) {
  // Tiles are drawn one by one, so wait until they stay the same.
  let drawn: string | undefined;
  await expect(async () => {
    const earlier = drawn;
    drawn = await page.locator('canvas').evaluateAll((all) => all.map((canvas) => canvas.toDataURL()).join());
    expect(drawn === earlier).toBe(true);
  }).toPass({ intervals: [1500], timeout: 60_000 });
  // A wide picture is shown small, and needs no extra pixels.
  const scale = page.viewportSize().width > 1000 ? 'css' : 'device';
  await page.screenshot({ path: packagePath(`docs/images/${name}.png`), scale });
}

test('the screenshots of the README', async ({ newDevice }) => {
  expect(tiles, 'SAMEN_SCREENSHOT_TILES is a local .pmtiles file').toMatch(/^none$|^(?!https?:).*\.pmtiles$/);
  expect(Math.abs(lat) <= 90 && Math.abs(lon) <= 180, 'SAMEN_SCREENSHOT_PLACE is "latitude,longitude"').toBe(true);
  const server = await startTestServer({ tiles: parseTiles(tiles) });
  try {
    const [anna, bram] = [await signUp(server, 'Anna'), await signUp(server, 'Bram')];
    const page = await newDevice({
      ...at(lat, lon),
      baseURL: server.url,
      deviceScaleFactor: 1.5,
      reducedMotion: 'reduce',
    });
    const { code } = await bram.call('create_invitation', { duration_s: 3600 });
    await openAs(page, anna, `/invite#${code}`);
    await button(page, 'Continue').click();
    await page.mouse.move(0, 0);
    await save(page, 'consent');

    await button(page, 'Yes').click();
    await expect(button(page, 'Withdraw')).toBeVisible();
    const [{ id: pair_id, proposal }] = (await bram.call('get_overview')).pairs;
    await bram.call('accept_share', { proposal_id: proposal.id, precision_level: 'exact' });
    await bram.call('open_look', { pair_id });
    await page.mouse.move(0, 0);
    for (const [name, width, height, colorScheme] of [
      ['phone', 390, 844, 'light'],
      ['desktop', 1100, 680, 'dark'],
    ] as const) {
      await page.setViewportSize({ width, height });
      await page.emulateMedia({ colorScheme });
      await page.reload();
      await bram.call('publish_position', { lat: lat + 0.0022, lon: lon + 0.0026, accuracy_m: 12 });
      await expect(marker(page, 'Bram')).toBeInViewport();
      await expect(bar(page)).toContainText('Bram can see you');
      await expect(page.getByRole('list', { name: 'Connecting' })).toBeHidden();
      await save(page, name);
    }
    await page.close();
  } finally {
    await server.close();
  }
});
