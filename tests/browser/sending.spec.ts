import { expect } from '@playwright/test';
import { test } from './fixtures.ts';
import { at, bar, button, countWatches, marker, moveTo, recordCalls, sayYes, sharingWithBram } from './steps.ts';

test('start, stop, start, stop leaves no watch and sends nothing more', async ({ server, newDevice }) => {
  const page = await newDevice(at(10, 20));
  const watches = await countWatches(page);
  const { bram, pair_id } = await sharingWithBram(server, page);
  await expect.poll(() => watches.open).toBe(1);
  await button(page, 'Stop sharing with Bram').click();
  await expect(bar(page)).toHaveText('Nobody can see you');
  await bram.call('propose_share', { pair_id, duration_s: 3600, precision_level: 'exact' });
  await sayYes(page);
  await expect.poll(() => watches.open).toBe(1);
  await button(page, 'Stop sharing with Bram').click();
  await expect(bar(page)).toHaveText('Nobody can see you');

  const sent = recordCalls(page, 'publish_position');
  for (const lat of [10.1, 10.2, 10.3]) await moveTo(page, lat, 20);
  await page.waitForTimeout(1500);
  expect(sent).toEqual([]);
  expect(watches.open).toBe(0);
});

test('Stop without a connection halts the sensor and is honest until it arrives', async ({ server, newDevice }) => {
  const page = await newDevice(at(10, 20));
  const watches = await countWatches(page);
  await sharingWithBram(server, page);
  await expect.poll(() => watches.open).toBe(1);
  await page.context().setOffline(true);
  await button(page, 'Stop sharing with Bram').click();
  await expect(bar(page)).toContainText('Bram may still see your last position');
  await expect.poll(() => watches.open).toBe(0);
  await page.context().setOffline(false);
  await expect(bar(page)).toHaveText('Nobody can see you');
});

test('the last of a burst of fixes arrives, as numbers in any locale', async ({ server, newDevice }) => {
  const page = await newDevice({ ...at(48.5, 20), locale: 'nl-BE' });
  await page.addInitScript(`localStorage.setItem('samen.language', 'en')`);
  const { bram, pair_id } = await sharingWithBram(server, page);
  await bram.call('open_look', { pair_id });
  for (const lat of [48.5001, 48.5002, 48.50027]) await moveTo(page, lat, 20);
  await expect.poll(async () => (await bram.call('read_position', { pair_id })).position?.lat).toBe(48.50027);
});

test('unwatched, the app makes at most 4 requests a minute; with nothing shared, 1', async ({ server, newDevice }) => {
  const page = await newDevice(at(10, 20));
  await page.clock.install();
  await sharingWithBram(server, page);
  await page.getByRole('link', { name: 'Back' }).click();

  async function requestsInTwoMinutes() {
    await page.waitForTimeout(1000);
    const calls = recordCalls(page, '\\w+');
    for (let step = 0; step < 24; step++) {
      await page.clock.runFor(5000);
      await page.waitForTimeout(100);
    }
    return [...calls];
  }

  const whileSharing = await requestsInTwoMinutes();
  expect(whileSharing.filter((call) => 'lat' in call).length).toBeGreaterThanOrEqual(3);
  expect(whileSharing.length).toBeLessThanOrEqual(8);
  await button(page, 'Stop sharing with Bram').click();
  await expect(bar(page)).toHaveText('Nobody can see you');
  expect((await requestsInTwoMinutes()).length).toBeLessThanOrEqual(2);
});

test('with location blocked I get help, still see the other, and can try again', async ({ server, newDevice }) => {
  const page = await newDevice({ permissions: [] });
  const { bram } = await sharingWithBram(server, page);
  await expect(page.getByRole('alert')).toContainText('Location is blocked');
  await bram.call('publish_position', { lat: 10.01, lon: 20 });
  await expect(marker(page, 'Bram')).toBeVisible();

  await page.context().grantPermissions(['geolocation']);
  await moveTo(page, 10, 20);
  await button(page, 'Try again').click();
  await expect(page.getByText('1.1 km north of you')).toBeVisible();
});

test('no position and an insecure address each get their own help', async ({ server, newDevice }) => {
  const page = await newDevice(at(10, 20));
  await page.context().setGeolocation(null);
  await sharingWithBram(server, page);
  await expect(page.getByRole('alert')).toContainText('cannot find its position', { timeout: 30_000 });

  // Loopback always counts as secure, so the page is told otherwise.
  await page.addInitScript(`Object.defineProperty(window, 'isSecureContext', { value: false })`);
  await page.reload();
  await expect(page.getByRole('alert')).toContainText('needs a secure address');
});

test('a screen that cannot load leaves Stop working', async ({ server, newDevice }) => {
  const page = await newDevice(at(10, 20));
  await sharingWithBram(server, page);
  await page.route('**/log-screen-*.js', (route) => route.abort());
  await page.getByRole('link', { name: 'Log' }).click();
  await expect(page.getByRole('alert')).toContainText('This screen could not be shown');
  await button(page, 'Stop sharing with Bram').click();
  await expect(bar(page)).toHaveText('Nobody can see you');
});
