import { expect } from '@playwright/test';
import { test } from './fixtures.ts';
import { couple, openAs, seenBy } from './scenes.ts';
import { askedByBram, at, bar, button, marker, sayYes } from './steps.ts';

test('I choose an area with my yes, a renewal keeps it, and I can change it', async ({ server, newDevice }) => {
  const page = await newDevice(at(10, 20));
  const { bram, pair_id } = await askedByBram(server, page);
  await page.getByLabel('Rough area').check();
  await button(page, 'Continue').click();
  await expect(page.getByText(/Bram sees roughly where you are.*at most every 5 minutes/)).toBeVisible();
  await button(page, 'Yes').click();
  await expect(bar(page)).toContainText('Bram can see your area');
  await expect.poll(() => seenBy(bram, pair_id)).toMatchObject({ precision: 'approximate' });

  await bram.call('propose_share', { pair_id, duration_s: 900, precision_level: 'exact' });
  await sayYes(page);
  await expect(bar(page)).toContainText('15 min left');
  await expect(bar(page)).toContainText('Bram can see your area');
  await button(page, 'More options').click();
  await page.getByLabel('Exact spot').click();
  await expect.poll(() => seenBy(bram, pair_id)).toMatchObject({ precision: 'exact', lat: 10 });
  await page.getByLabel('Rough area').click();
  await expect(page.getByLabel('Rough area')).toBeChecked();
  expect((await seenBy(bram, pair_id))?.precision).not.toBe('exact');
});

test('a partner who turns approximate loses the pin and the precise words', async ({ server, newDevice }) => {
  const { anna, bram, pair_id, path } = await couple(server, 'guest');
  const page = await newDevice(at(10, 20));
  await openAs(page, anna, path);
  await bram.call('publish_position', { lat: 10.45, lon: 20, accuracy_m: 5 });
  await expect(marker(page, 'Bram')).toBeVisible();
  await bram.call('set_precision', { pair_id, precision_level: 'approximate' });
  await expect(page.getByText('No recent area.')).toBeVisible();
  await bram.call('publish_position', { lat: 10.45, lon: 20, accuracy_m: 5 });
  await expect(page.getByRole('figure', { name: 'Area of Bram' })).toBeVisible();
  await expect(marker(page, 'Bram')).toBeHidden();
  await expect(page.getByText('Roughly 50 km north of you')).toBeVisible();
  await expect(page.getByText('Updated in the last few minutes')).toBeVisible();
  await expect(page.getByText('An area updates at most every 5 minutes.')).toBeVisible();
  await expect(page.getByText('accurate to')).toBeHidden();
  await expect(page.getByText('on foot')).toBeHidden();
  await expect(page.getByRole('link', { name: 'Open in maps' })).toBeHidden();
});
