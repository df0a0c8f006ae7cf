import { expect } from '@playwright/test';
import { signUp } from '../support/people.ts';
import { test } from './fixtures.ts';
import {
  askedByBram,
  at,
  bar,
  button,
  countWatches,
  marker,
  recordCalls,
  sayYes,
  sharingWithBram,
  signIn,
} from './steps.ts';

test('an invitation opens however it is pasted, and a no leaves nothing behind', async ({ server, newDevice }) => {
  const [anna, bram] = [await signUp(server, 'Anna'), await signUp(server, 'Bram')];
  const { code } = await anna.call('create_invitation', { duration_s: 3600 });
  const page = await newDevice();
  await signIn(page, bram, `/invite#${'0'.repeat(32)}`);
  await expect(page.getByRole('alert')).toContainText('This invitation does not work');

  for (const pasted of [`Come find me: ${server.url}/invite#${code}.`, code.toUpperCase().match(/.{4}/g).join('-')]) {
    await page.goto('/invite');
    await page.getByLabel('Invitation link or code').fill(pasted);
    await button(page, 'Open invitation').click();
    await button(page, 'Continue').click();
    expect((await button(page, 'No').boundingBox())!.width).toBeCloseTo(
      (await button(page, 'Yes').boundingBox())!.width,
    );
    await button(page, 'No').click();
    await expect(page.getByRole('heading', { name: 'You said no' })).toBeVisible();
  }
  expect((await anna.call('get_overview', {})).pairs).toEqual([]);
});

test('a double click on Continue is not a yes, and a no starts nothing', async ({ server, newDevice }) => {
  const page = await newDevice(at(10, 20));
  const watches = await countWatches(page);
  const accepts = recordCalls(page, 'accept_share');
  const { bram, pair_id } = await askedByBram(server, page);
  await button(page, 'Continue').click();
  await button(page, 'Yes').dispatchEvent('click', { detail: 2 });
  await button(page, 'No').click();
  await expect(page.getByText('Not sharing')).toBeVisible();
  expect((await bram.call('list_events', { pair_id }))[0].kind).toBe('declined');
  expect(accepts).toEqual([]);
  expect(watches.started).toBe(0);
});

test('"Not who I invited" ends the pair and keeps the log', async ({ server, newDevice }) => {
  const page = await newDevice();
  await askedByBram(server, page);
  await button(page, 'Not who I invited').click();
  await expect(page.getByText('No longer connected')).toBeVisible();
  await page.getByRole('link', { name: 'Log' }).click();
  await expect(page.getByText('You ended the connection.')).toBeVisible();
});

test('terms that change under a thumb start again at the first step', async ({ server, newDevice }) => {
  const page = await newDevice();
  const { bram, pair_id } = await askedByBram(server, page);
  await button(page, 'Continue').click();
  await bram.call('propose_share', { pair_id, duration_s: 30 * 86_400, precision_level: 'exact' });
  await expect(page.getByText('for 30 days')).toBeVisible();
  await expect(button(page, 'Yes')).toBeHidden();
});

test('a one-way, approximate offer shows an area and never starts my sensor', async ({ server, newDevice }) => {
  const page = await newDevice(at(10, 20));
  const watches = await countWatches(page);
  const { bram, pair_id } = await askedByBram(server, page);
  await bram.call('propose_share', { pair_id, duration_s: 900, precision_level: 'approximate', direction: 'mine' });
  await expect(page.getByText('They would not see you.')).toBeVisible();
  await button(page, 'Continue').click();
  await expect(page.getByText('Bram does not see where you are.')).toBeVisible();
  await button(page, 'Yes').click();
  await expect(bar(page)).toContainText('Bram cannot see you');
  await bram.call('publish_position', { lat: 10, lon: 20 });
  await expect(page.getByRole('figure', { name: 'Area of Bram' })).toBeVisible();
  await expect(marker(page, 'Bram')).toBeHidden();
  expect(watches.started).toBe(0);
});

test('while paused, opening screens and reloading changes nothing', async ({ server, newDevice }) => {
  const page = await newDevice(at(10, 20));
  const { bram, pair_id } = await sharingWithBram(server, page);
  await bram.call('pause_share', { pair_id });
  await expect(bar(page)).toContainText('Bram cannot see you');
  const log = await bram.call('list_events', { pair_id });

  await page.getByRole('link', { name: 'Back' }).click();
  await page.getByRole('link', { name: 'Bram' }).click();
  await page.reload();
  await expect(page.getByText('Paused by them')).toBeVisible();
  expect(await bram.call('list_events', { pair_id })).toEqual(log);
});

test('I can ask again and withdraw, and a long log comes in pages', async ({ server, newDevice }) => {
  const page = await newDevice(at(10, 20));
  const { bram, pair_id } = await sharingWithBram(server, page);
  await page.getByRole('link', { name: 'Back' }).click();
  for (let round = 0; round < 26; round++) {
    await bram.call('pause_share', { pair_id });
    await bram.call('resume_share', { pair_id });
  }
  await bram.call('stop_share', { pair_id });
  await page.getByRole('link', { name: 'Bram Not sharing' }).click();
  await button(page, 'Ask to share location').click();
  await sayYes(page);
  await button(page, 'Withdraw').click();
  await page.getByRole('link', { name: 'Log' }).click();
  await expect(page.getByRole('listitem').first()).toContainText('You withdrew the request.');
  await expect(page.getByRole('listitem')).toHaveCount(50);
  await button(page, 'Show older').click();
  await expect(page.getByRole('listitem').last()).toContainText('You and Bram connected.');
});
