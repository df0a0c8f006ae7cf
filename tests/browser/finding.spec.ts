import { expect, type Locator, type Page } from '@playwright/test';
import { test } from './fixtures.ts';
import { couple, looking, openAs, seenBy } from './scenes.ts';
import { at, button, map, marker, openMore, ownMarker, setHidden } from './steps.ts';

const boxOf = async (locator: Locator) => (await locator.boundingBox())!;
const bottomOf = (locator: Locator) => boxOf(locator).then(({ y, height }) => y + height);
const said = (page: Page, text: string) => page.locator('[aria-live=polite]', { hasText: text });

test('the way is told in miles, then as very close, and my silence is told from theirs', async ({
  server,
  newDevice,
}) => {
  const page = await newDevice({ ...at(10, 20), locale: 'en-US' });
  const { bram } = await looking(server, page);
  await expect(page.getByText('0.7 mi north')).toBeVisible();
  await expect(map(page).getByText(/^\d+ ft$/)).toBeVisible();
  await openMore(page);
  await expect(page.getByText('About 14 min on foot in a straight line')).toBeVisible();

  await bram.call('publish_position', { lat: 10.0002, lon: 20, accuracy_m: 20 });
  await expect(page.getByText('Very close')).toBeVisible();
  await expect(said(page, 'Bram is near you.')).toBeAttached();
  await expect(page.locator('[aria-live=polite]', { hasText: /just now|ago|Very close/ })).toHaveCount(0);

  await server.advanceClock(120);
  await page.reload();
  await expect(page.getByText('You are connected, but Bram has sent nothing new.')).toBeVisible();
  await page.context().setOffline(true);
  await expect(page.getByText('Samen cannot reach its server. Bram may have moved.')).toBeVisible();
  await expect(page.getByText('You are connected')).toBeHidden();
  await page.context().setOffline(false);
  await expect(page.getByText('You are connected')).toBeVisible();
});

test('in nl-BE a distance has a comma, while a link to a maps app and my fix have dots', async ({
  server,
  newDevice,
}) => {
  const page = await newDevice({ ...at(10.00027, 20), locale: 'nl-BE' });
  const { anna, bram, pair_id, path } = await couple(server);
  await bram.call('publish_position', { lat: 10.01, lon: 20 });
  await openAs(page, anna, path);
  await expect(page.getByText('1,1 km naar het noorden')).toBeVisible();
  await expect(button(page, 'Inzoomen')).toBeVisible();
  const link = page.getByRole('link', { name: 'Route' });
  await expect(link).toHaveAttribute('href', /10\.010000(,|&mlon=)20\.000000/);
  await expect(link).toHaveAttribute('rel', 'noreferrer');
  await expect.poll(() => seenBy(bram, pair_id)).toMatchObject({ lat: 10.00027 });
});

test('the sheet opens by drag, key and tap, and covers no marker, scale or credit', async ({ server, newDevice }) => {
  const page = await newDevice({ ...at(10, 20), reducedMotion: 'reduce' });
  const { bram } = await looking(server, page);
  const [toggle, remove] = [button(page, 'More options'), button(page, 'Remove Bram')];
  const title = page.getByRole('heading', { name: 'Bram' });
  const own = ownMarker(page);
  const [scale, credit] = [page.locator('.leaflet-control-scale'), page.locator('.leaflet-control-attribution')];
  async function expectNothingCovered() {
    await expect(async () => {
      const sheetTop = (await boxOf(toggle)).y + 28;
      for (const part of [own, marker(page, 'Bram'), scale, credit])
        expect(await bottomOf(part)).toBeLessThan(sheetTop);
      expect((await boxOf(scale)).x + (await boxOf(scale)).width).toBeLessThan((await boxOf(credit)).x);
    }).toPass({ timeout: 15_000 });
  }

  // Far enough for the world outline, and so its credit, to show.
  await bram.call('publish_position', { lat: 10.2, lon: 20, accuracy_m: 20 });
  await button(page, 'Show everyone').click();
  await expect(credit).toContainText('GeoNames');
  await expect(remove).toBeHidden();
  await expectNothingCovered();
  await title.hover();
  await page.mouse.down();
  await page.mouse.move(120, 200, { steps: 3 });
  await page.mouse.up();
  await expect(remove).toBeVisible();
  await expectNothingCovered();
  await toggle.press('Enter');
  await expect(remove).toBeHidden();
  await toggle.click();
  await expect(toggle).toHaveAttribute('aria-expanded', 'true');
  await toggle.click();

  await button(page, 'Follow Bram').click();
  await bram.call('publish_position', { lat: 10.1, lon: 20 });
  await expect(button(page, 'Follow Bram')).toHaveAttribute('aria-pressed', 'true');
  await expect(own).not.toBeInViewport();
  await expect(marker(page, 'Bram')).toBeInViewport();
  await button(page, 'Zoom out').press('Enter');
  await expect(button(page, 'Follow Bram')).toHaveAttribute('aria-pressed', 'false');
  await button(page, 'Show everyone').click();
  await expect(own).toBeInViewport();
});

test('the screen is kept on again after each return, and the switch is honest', async ({ server, newDevice }) => {
  const page = await newDevice({ ...at(10, 20), viewport: { width: 1280, height: 800 } });
  // A headless browser has no screen to keep on.
  await page.addInitScript(`window.locks = [];
    Object.defineProperty(navigator, 'wakeLock', { configurable: true, value: { async request() {
      const lock = Object.assign(new EventTarget(), { released: false, async release() {
        lock.released = true;
        lock.dispatchEvent(new Event('release'));
      } });
      locks.push(lock);
      return lock;
    } } });`);
  await openAs(page, (await couple(server)).anna);
  const awake = page.getByRole('switch', { name: 'Keep the screen on' });
  const released = () => page.evaluate('locks.map((lock) => lock.released)');
  await awake.check();
  await expect.poll(released).toEqual([false]);
  await setHidden(page, true);
  await expect.poll(released).toEqual([true]);
  await setHidden(page, false);
  await expect.poll(released).toEqual([true, false]);
  await page.evaluate('locks[1].release()');
  await expect(awake).not.toBeChecked();
  await expect(page.getByText(/This device refused.*Before iOS 18\.4/)).toBeVisible();

  await page.addInitScript('delete navigator.wakeLock; delete Navigator.prototype.wakeLock');
  await page.reload();
  await expect(awake).toBeDisabled();
  await expect(page.getByText('This browser cannot do that.')).toBeVisible();
});
