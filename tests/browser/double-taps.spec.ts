import { expect, type Locator, type Page } from '@playwright/test';
import { propose } from '../db/helpers/scenes.ts';
import { signUp } from '../support/people.ts';
import { test } from './fixtures.ts';
import { couple, openAs, share } from './scenes.ts';
import { at, bar, button, expectUnseen, map, prompt } from './steps.ts';

const PHONE = { ...at(10, 20), hasTouch: true, isMobile: true, reducedMotion: 'reduce' } as const;

/**
 * Taps a control by touch, and the same spot again 380 and 550 ms later. Gives the controls that took a tap.
 * The page's clock is held, so that a busy machine cannot stretch the gaps and `next` is there before the second tap.
 */
async function tapThrice(first: Locator, next: Locator) {
  const page = first.page();
  await first.tap({ trial: true });
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 2000);
  const taken = await page.evaluateHandle(`{
    const taken = [];
    addEventListener('click', ({ target }) => {
      const control = target.closest('a, button, label');
      if (control) taken.push(control.ariaLabel ?? control.textContent);
    }, true);
    taken;
  }`);
  const { x, y, width, height } = (await first.boundingBox())!;
  const tap = () => page.touchscreen.tap(x + width / 2, y + height / 2);
  await tap();
  await expect(next).toBeVisible();
  for (const gapMs of [380, 170]) {
    await page.clock.runFor(gapMs);
    await tap();
  }
  return { taken: await taken.jsonValue(), tap };
}

async function waitOutGuard(page: Page) {
  await page.clock.runFor(700);
  await page.clock.resume();
}

test('a second tap on Yes does nothing on the card that follows', async ({ server, newDevice }) => {
  const { anna, bram, pair_id, path } = await couple(server);
  await propose(bram, { pair_id }, { duration_s: 8 * 3600 });
  const page = await newDevice(PHONE);
  await openAs(page, anna, path);
  await expect(map(page)).toBeVisible();
  await prompt(page).getByRole('link', { name: 'Answer' }).tap();
  // On a phone of this height, Yes is at the foot of the screen, where a card has its Stop.
  const { y, height } = (await button(page, 'Yes').boundingBox())!;
  await page.setViewportSize({ width: 390, height: Math.round(y + height) + 12 });
  const { taken, tap } = await tapThrice(button(page, 'Yes'), button(page, 'Stop with Bram'));
  expect(taken).toEqual(['Yes']);

  // The same tap counts once the guard is over, so the others did land on Stop.
  await waitOutGuard(page);
  await tap();
  await expectUnseen(page);
});

test("a second tap on one person's Stop does not stop the next", async ({ server, newDevice }) => {
  const { anna } = await couple(server);
  for (const name of ['Cas', 'Dirk', 'Eva']) await share(anna, await signUp(server, name));
  const page = await newDevice(PHONE);
  await openAs(page, anna, '/people');
  const { taken, tap } = await tapThrice(button(page, 'Stop with Bram'), page.getByText('You stopped sharing'));
  expect(taken).toEqual(['Stop with Bram']);

  await waitOutGuard(page);
  await tap();
  await expect(bar(page)).toContainText('Dirk and Eva can see you');
});

test('a second tap on Pause does not resume', async ({ server, newDevice }) => {
  const { anna, path } = await couple(server);
  const page = await newDevice(PHONE);
  await openAs(page, anna, path);
  await expect(page.getByText('No recent position.')).toBeVisible();
  const { taken, tap } = await tapThrice(button(page, 'Pause'), button(page, 'Resume'));
  expect(taken).toEqual(['Pause']);

  await waitOutGuard(page);
  await tap();
  await expect(bar(page)).toContainText('Bram can see you');
});
