import { expect, type Page } from '@playwright/test';
import type { Person } from '../support/people.ts';
import { test } from './fixtures.ts';
import { couple, openAs } from './scenes.ts';
import { at, button, marker, moveTo, ownMarker } from './steps.ts';

const pin = (page: Page) => page.getByRole('figure', { name: 'Meeting point' });
const draftPin = (page: Page) => page.getByRole('button', { name: /^Pin\./ });
const meetingOf = async (person: Person) => (await person.call('get_overview')).pairs[0].share.meeting_point;

test('a meeting point is set by touch, moved by the partner, and helps while their dot is old', async ({
  server,
  newDevice,
}) => {
  const { anna, bram, pair_id, path } = await couple(server);
  const page = await newDevice({ ...at(10, 20), hasTouch: true });
  await openAs(page, anna, path);
  await expect(ownMarker(page)).toBeInViewport();
  await button(page, 'Meet').tap();
  await expect(draftPin(page)).toBeVisible();
  await page.touchscreen.tap(100, 200);
  await page.getByLabel('Note').fill('x'.repeat(81));
  await button(page, 'Meet here').tap();
  await expect(page.getByText('Use at most 80 characters')).toBeVisible();
  await page.getByLabel('Note').fill('<b>x</b>');
  await button(page, 'Meet here').tap();
  await expect(page.getByText('<b>x</b>', { exact: true })).toBeVisible();
  await expect(page.getByText(/m north-west · set by you/)).toBeVisible();
  expect(await meetingOf(bram)).toMatchObject({ note: '<b>x</b>', set_by_me: false });

  await bram.call('publish_position', { lat: 10.01, lon: 20 });
  await server.advanceClock(300);
  await bram.call('set_meeting_point', { pair_id, lat: 9.996, lon: 20 });
  await expect(page.getByText('5 min ago')).toBeVisible();
  await moveTo(page, 10, 20);
  await expect(page.getByText('445 m south · set by Bram')).toBeVisible();
  await expect(page.locator('[aria-live]', { hasText: 'Bram chose a meeting point.' })).toBeAttached();
  await expect(pin(page)).toBeInViewport();

  // Saving only a note leaves a move that the partner made while the form was open.
  await button(page, 'Edit pin').tap();
  await page.getByLabel('Note').fill('Gate');
  await bram.call('set_meeting_point', { pair_id, lat: 9.99, lon: 20 });
  await button(page, 'Meet here').tap();
  await expect.poll(() => meetingOf(bram)).toMatchObject({ lat: 9.99, note: 'Gate' });
  await expect(pin(page)).toBeVisible();
  await bram.call('clear_meeting_point', { pair_id });
  await expect(pin(page)).toBeHidden();
});

test('the keyboard alone sets and clears it across the date line, and a mouse drags it', async ({
  server,
  newDevice,
}) => {
  const { anna, bram, path } = await couple(server, 'guest');
  // Without motion, or the pin could glide from under the mouse.
  const page = await newDevice({
    ...at(-16.8, 179.9999),
    viewport: { width: 1280, height: 800 },
    reducedMotion: 'reduce',
  });
  await openAs(page, anna, path);
  await expect(ownMarker(page)).toBeInViewport();
  await button(page, 'Meet').press('Enter');
  await expect(draftPin(page)).toBeFocused();
  for (let step = 0; step < 5; step++) await page.keyboard.press('ArrowRight');
  await page.keyboard.press('Enter');
  await page.keyboard.type('Gate');
  await page.keyboard.press('Enter');
  await expect(button(page, 'Edit pin')).toBeFocused();
  await expect(page.getByText(/^\d\d m east · set by you$/)).toBeVisible();
  const first = await meetingOf(bram);
  expect(first).toMatchObject({ note: 'Gate', lon: expect.closeTo(-179.999, 3) });

  await page.keyboard.press('Enter');
  await draftPin(page).hover();
  const box = (await draftPin(page).boundingBox())!;
  await page.mouse.down();
  await page.mouse.move(box.x + 22, box.y + 150, { steps: 5 });
  await page.mouse.up();
  await button(page, 'Meet here').click();
  await expect(page.getByText(/m south-east · set by you$/).first()).toBeVisible();
  await expect.poll(async () => (await meetingOf(bram)).lat).toBeLessThan(first.lat - 0.001);

  await button(page, 'Edit pin').press('Enter');
  await draftPin(page).press('Escape');
  await button(page, 'Edit pin').press('Enter');
  await button(page, 'Clear pin').press('Enter');
  await expect(button(page, 'Meet')).toBeFocused();
  expect(await meetingOf(bram)).toBeNull();
});

test('someone who shares only an area cannot give away their spot with the suggested pin', async ({
  server,
  newDevice,
}) => {
  const { anna, bram, pair_id, path } = await couple(server);
  await anna.call('set_precision', { pair_id, precision_level: 'approximate' });
  await bram.call('publish_position', { lat: 10.01, lon: 20 });
  const page = await newDevice(at(10, 20));
  await openAs(page, anna, path);
  await expect(marker(page, 'Bram')).toBeVisible();
  await button(page, 'Meet').click();
  await expect(page.getByText('Bram sees exactly where you put it.')).toBeVisible();
  await expect(draftPin(page)).toBeVisible();
  await expect(button(page, 'Meet here')).toBeDisabled();
  await expect(button(page, 'Where I am')).toBeHidden();
  await page.mouse.click(100, 200);
  await expect(button(page, 'Meet here')).toBeEnabled();
});
