import { expect } from '@playwright/test';
import { test } from './fixtures.ts';
import { at, bar, button, marker, recordCalls, setHidden, sharingWithBram } from './steps.ts';

test('one fix is there after a reload, and ages with no new message', async ({ server, newDevice }) => {
  const page = await newDevice(at(10, 20));
  const { bram } = await sharingWithBram(server, page);
  await bram.call('publish_position', { lat: 10.01, lon: 20, accuracy_m: 8 });
  await page.reload();
  await expect(marker(page, 'Bram')).toBeInViewport();
  await expect(page.getByText('1.1 km north of you')).toBeVisible();
  await expect(page.getByText('accurate to 8 m')).toBeVisible();
  await expect(page.getByText(/^Updated 1\d s ago/)).toBeVisible();

  await server.advanceClock(300);
  await bram.call('publish_position', { lat: 0, lon: 0 });
  await page.reload();
  await expect(page.getByText('Last position 5 min ago')).toBeVisible();
  await expect(marker(page, 'Bram')).toHaveAttribute('data-stale');
});

for (const skewMin of [10, -70]) {
  test(`a device clock that is ${skewMin} min off changes nothing`, async ({ server, newDevice }) => {
    const page = await newDevice(at(10, 20));
    await page.clock.install({ time: Date.now() + skewMin * 60_000 });
    const { bram, pair_id } = await sharingWithBram(server, page, { durationS: 300 });
    await bram.call('publish_position', { lat: 10.01, lon: 20 });
    await expect(bar(page)).toContainText('5 min left');
    await expect(page.getByText('Updated just now')).toBeVisible();
    await bram.call('open_look', { pair_id });
    await expect.poll(async () => (await bram.call('read_position', { pair_id })).position?.lat).toBe(10);
  });
}

test('neighbours across the date line share one tight view, and a name stays text', async ({ server, newDevice }) => {
  const page = await newDevice(at(-16.8, 179.999));
  const { bram } = await sharingWithBram(server, page, { name: '<b>x</b>' });
  await bram.call('publish_position', { lat: -16.8, lon: -179.999 });
  await expect(page.getByText('213 m east of you')).toBeVisible();
  await expect(marker(page, '<b>x</b>')).toBeInViewport();
  await expect(marker(page, '<b>x</b>')).toContainText('<b>x</b>');
  await expect(page.getByRole('figure', { name: 'Your position' })).toBeInViewport();
  await expect(page.getByRole('region', { name: 'Map' }).getByText(/^\d+ m$/)).toBeVisible();
});

test('a dragged map stays put until following is resumed', async ({ server, newDevice }) => {
  const page = await newDevice({ ...at(10, 20), viewport: { width: 1280, height: 800 } });
  const { bram } = await sharingWithBram(server, page);
  const own = page.getByRole('figure', { name: 'Your position' });
  await expect(own).toBeInViewport();
  await page.mouse.move(700, 300);
  await page.mouse.down();
  await page.mouse.move(1000, 300, { steps: 5 });
  // Holding still before letting go leaves the map no momentum.
  await page.waitForTimeout(200);
  await page.mouse.up();
  const dragged = await own.boundingBox();

  await bram.call('publish_position', { lat: 10.1, lon: 20 });
  await expect(page.getByText('11 km north of you')).toBeVisible();
  expect(await own.boundingBox()).toEqual(dragged);
  await button(page, 'Follow again').click();
  await expect(marker(page, 'Bram')).toBeInViewport();
});

test('offline, a position leaves after a minute; back online, pings work again, twice', async ({
  server,
  newDevice,
}) => {
  const page = await newDevice(at(10, 20));
  await page.clock.install();
  const sockets: { close: () => Promise<void> }[] = [];
  await page.routeWebSocket(/realtime/, (socket) => {
    sockets.push(socket, socket.connectToServer());
  });
  const { bram, pair_id } = await sharingWithBram(server, page, { durationS: 8 * 3600 });

  // The second time, the page is away for longer than its token lasts.
  for (const awayMs of [62_000, 2 * 3_600_000]) {
    await bram.call('publish_position', { lat: 10.01, lon: 20 });
    await expect(marker(page, 'Bram')).toBeVisible();
    await page.context().setOffline(true);
    await Promise.all(sockets.splice(0).map((socket) => socket.close()));
    await page.clock.fastForward(awayMs);
    await expect(marker(page, 'Bram')).toBeHidden();
    await bram.call('stop_share', { pair_id });
    await page.context().setOffline(false);
    await expect(bar(page)).toHaveText('Nobody can see you');

    await bram.call('propose_share', { pair_id, duration_s: 3600, precision_level: 'exact' });
    await button(page, 'Continue').click();
    await button(page, 'Yes').click();
    await expect(bar(page)).toContainText('Bram can see you');
  }
});

test('the marker leaves when the time is up', async ({ server, newDevice }) => {
  const page = await newDevice(at(10, 20));
  const { bram } = await sharingWithBram(server, page, { durationS: 12 });
  await bram.call('publish_position', { lat: 10.01, lon: 20 });
  await expect(marker(page, 'Bram')).toBeVisible();
  await expect(bar(page)).toHaveText('Nobody can see you', { timeout: 20_000 });
  await expect(marker(page, 'Bram')).toBeHidden();
});

test('a hidden or idle page does not look', async ({ server, newDevice }) => {
  const page = await newDevice(at(10, 20));
  await page.clock.install();
  const { bram } = await sharingWithBram(server, page);
  await bram.call('publish_position', { lat: 10.01, lon: 20 });
  await expect(marker(page, 'Bram')).toBeVisible();

  await setHidden(page, true);
  await expect(marker(page, 'Bram')).toBeHidden();
  const looks = recordCalls(page, 'open_look');
  await page.clock.runFor(40_000);
  expect(looks).toEqual([]);
  await setHidden(page, false);
  await expect(marker(page, 'Bram')).toBeVisible();

  await page.clock.fastForward(15 * 60_000);
  await expect(page.getByRole('heading', { name: 'Still looking?' })).toBeVisible();
  await expect(marker(page, 'Bram')).toBeHidden();
  await button(page, 'Keep looking').click();
  await expect(marker(page, 'Bram')).toBeVisible();
});
