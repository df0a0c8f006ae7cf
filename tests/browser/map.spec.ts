import { expect, type Page } from '@playwright/test';
import { test } from './fixtures.ts';
import { couple, looking, openAs } from './scenes.ts';
import { area, at, bar, button, map, marker, openMore, ownMarker, setHidden } from './steps.ts';

/** The text of each element that React draws anew, learned through the hook of its developer tools. */
async function recordRedraws(page: Page) {
  await page.addInitScript(`{
    const drawn = new WeakMap();
    window.redraws = [];
    function visit(fiber) {
      for (; fiber; fiber = fiber.sibling) {
        const { stateNode: element, memoizedProps: props } = fiber;
        if (element instanceof Element && drawn.get(element) !== props) {
          drawn.set(element, props);
          redraws.push(element.textContent);
        }
        visit(fiber.child);
      }
    }
    window.__REACT_DEVTOOLS_GLOBAL_HOOK__ = {
      supportsFiber: true,
      inject: () => 1,
      onCommitFiberRoot: (_, root) => visit(root.current),
    };
  }`);
  return () => page.evaluate<string[]>('redraws.splice(0)');
}

test('a position ages by the server’s clock, and each second only its age is redrawn', async ({
  server,
  newDevice,
}) => {
  const page = await newDevice(at(10, 20));
  await page.clock.install({ time: Date.now() - 70 * 60_000 });
  const takeRedraws = await recordRedraws(page);
  const { bram } = await looking(server, page, { duration_s: 900 });
  await bram.call('publish_position', { lat: 10.01, lon: 20, accuracy_m: 8 });
  await expect(marker(page, 'Bram')).toBeInViewport();
  await expect(bar(page)).toContainText('15 min left');
  await expect(page.getByText('1.1 km north')).toBeVisible();
  await openMore(page);
  await expect(page.getByText('Accurate to 8 m')).toBeVisible();
  await expect(page.getByText('just now')).toBeVisible();

  await Promise.all([server.advanceClock(10), page.clock.fastForward(10_000)]);
  await expect(page.getByText(/^\d\d s ago/)).toBeVisible();
  // News from the server redraws more, so this looks for three seconds without any.
  await expect(async () => {
    await takeRedraws();
    await page.clock.runFor(3000);
    expect(new Set((await takeRedraws()).map((text) => text.replace(/\d+/, 'N')))).toEqual(new Set(['N s ago']));
  }).toPass({ timeout: 15_000 });

  await server.advanceClock(290);
  await bram.call('publish_position', { lat: 0, lon: 0 });
  await setHidden(page, false);
  await expect(page.getByText('5 min ago')).toBeVisible();
  await expect(marker(page, 'Bram')).toHaveAttribute('data-stale');
});

test('neighbours across the date line share one tight view', async ({ server, newDevice }) => {
  const { anna, bram, path } = await couple(server);
  await bram.call('publish_position', { lat: -16.8, lon: -179.999 });
  const page = await newDevice(at(-16.8, 179.999));
  await openAs(page, anna, path);
  await expect(page.getByText('213 m east')).toBeVisible();
  await expect(marker(page, 'Bram')).toBeInViewport();
  await expect(ownMarker(page)).toBeInViewport();
  await expect(map(page).getByText(/^\d+ m$/)).toBeVisible();
});

test('a dragged map stays put until following is resumed', async ({ server, newDevice }) => {
  const page = await newDevice({ ...at(10, 20), viewport: { width: 1280, height: 800 }, reducedMotion: 'reduce' });
  const { anna, bram, path } = await couple(server);
  await openAs(page, anna, path);
  await expect(ownMarker(page)).toBeInViewport();
  await page.mouse.move(700, 300);
  await page.mouse.down();
  await page.mouse.move(1000, 300, { steps: 5 });
  await page.mouse.up();
  const dragged = await ownMarker(page).boundingBox();

  await bram.call('publish_position', { lat: 10.1, lon: 20 });
  await expect(page.getByText('11 km north')).toBeVisible();
  expect(await ownMarker(page).boundingBox()).toEqual(dragged);
  await button(page, 'Follow Bram').click();
  await expect(marker(page, 'Bram')).toBeInViewport();
});

test('a partner who turns approximate loses the pin and the precise words', async ({ server, newDevice }) => {
  const page = await newDevice(at(10, 20));
  const { bram, pair_id } = await looking(server, page);
  await bram.call('set_precision', { pair_id, precision_level: 'approximate' });
  await expect(page.getByText('No recent area.')).toBeVisible();
  await bram.call('publish_position', { lat: 10.45, lon: 20, accuracy_m: 5 });
  await expect(area(page, 'Bram')).toBeVisible();
  await expect(marker(page, 'Bram')).toBeHidden();
  await expect(page.getByText('Roughly 50 km north of you')).toBeVisible();
  await expect(page.getByText('in the last few minutes')).toBeVisible();
  await openMore(page);
  await expect(page.getByText('An area updates at most every 5 minutes.')).toBeVisible();
  await expect(page.getByText(/Accurate to|on foot/)).toBeHidden();
  await expect(page.getByRole('link', { name: 'Directions' })).toBeHidden();

  await bram.call('pause_share', { pair_id });
  await bram.call('resume_share', { pair_id });
  await expect(page.getByText(/The area of Bram shows from \d/)).toBeVisible();
});

test('a page that is hidden, idle or cut off for a minute shows no marker', async ({ server, newDevice }) => {
  const page = await newDevice(at(10, 20));
  await page.clock.install();
  await looking(server, page);
  await setHidden(page, true);
  await expect(marker(page, 'Bram')).toBeHidden();
  await setHidden(page, false);
  await expect(marker(page, 'Bram')).toBeVisible();

  await page.clock.fastForward(15 * 60_000);
  await expect(page.getByRole('heading', { name: 'Still looking?' })).toBeVisible();
  await expect(marker(page, 'Bram')).toBeHidden();
  await button(page, 'Keep looking').click();
  await expect(marker(page, 'Bram')).toBeVisible();

  await page.context().setOffline(true);
  await page.clock.fastForward(62_000);
  await expect(page.getByText('Samen cannot confirm that Bram still shares')).toBeVisible();
  await expect(marker(page, 'Bram')).toBeHidden();
});
