import { expect } from '@playwright/test';
import { signInAgain } from '../support/people.ts';
import { test } from './fixtures.ts';
import { couple, openAs, prompts, seenBy, senderSheet } from './scenes.ts';
import { at, bar, button, countWatches, marker, sayYes, setHidden } from './steps.ts';

const DAY_S = 86_400;
let advancedS = 0;

test.afterEach(async ({ server }) => {
  await server.advanceClock(-advancedS);
  advancedS = 0;
});

test('a couple with a phone and a laptop each share for months', async ({ server, newDevice }) => {
  const { anna, bram, path } = await couple(server, 'inviter', { duration_s: 30 * DAY_S });
  const phones = [await newDevice(at(10, 20)), await newDevice(at(10.01, 20))] as const;
  const laptops = [await newDevice(at(50, 4)), await newDevice(at(50, 5))] as const;
  const laptopWatches = await Promise.all(laptops.map(countWatches));
  for (const [index, person] of [anna, bram].entries()) {
    await openAs(phones[index]!, person);
    await openAs(laptops[index]!, await signInAgain(server, person), path);
  }
  await expect(marker(laptops[0], 'Bram')).toBeVisible();
  await expect(marker(laptops[1], 'Anna')).toBeVisible();
  await expect(prompts(phones[0])).toBeHidden();

  for (const [asker, answerer] of [phones, phones.toReversed()]) {
    advancedS += 29.5 * DAY_S;
    await server.advanceClock(29.5 * DAY_S);
    for (const phone of phones) {
      await setHidden(phone, false);
      await expect(prompts(phone)).toContainText(/ends in 1[12] h/);
    }
    await prompts(asker!).getByRole('link', { name: 'Renew' }).click();
    await asker!.getByLabel('30 days').check();
    await sayYes(asker!);
    await prompts(answerer!).getByRole('link', { name: 'Answer' }).click();
    await sayYes(answerer!);
    for (const phone of phones) {
      await expect(bar(phone)).toContainText('30 days left');
      await phone.getByRole('link', { name: 'Back' }).click();
    }
  }

  await button(laptops[1], 'Pause').click();
  await expect(bar(phones[1])).toContainText('Anna cannot see you');
  await expect(marker(laptops[0], 'Bram')).toBeHidden();
  expect(laptopWatches.map(({ started }) => started)).toEqual([0, 0]);
});

for (const side of ['inviter', 'guest']) {
  test(`the ${side} pauses, resumes and stops, and each pause is its owner's`, async ({ server, newDevice }) => {
    const { anna, bram, pair_id, path } = await couple(server, side);
    const page = await newDevice(at(10, 20));
    await openAs(page, anna, path);
    await button(page, 'Pause').click();
    await expect(page.getByText('Paused by you')).toBeVisible();
    const log = await bram.call('list_events', { pair_id });
    const { code } = await bram.call('create_invitation', { duration_s: 900 });
    await page.goto(`/invite#${code}`);
    await expect(page.getByRole('heading', { name: 'Bram asks to renew' })).toBeVisible();
    await page.getByRole('link', { name: 'Back' }).click();
    await page.getByRole('link', { name: 'Bram Paused by you' }).click();
    expect(await bram.call('list_events', { pair_id })).toEqual(log);

    await bram.call('pause_share', { pair_id });
    await button(page, 'Resume').click();
    await expect(page.getByText('Paused by them')).toBeVisible();
    expect(await seenBy(bram, pair_id)).toBe('not_shared');
    await bram.call('resume_share', { pair_id });
    await expect.poll(() => seenBy(bram, pair_id)).toMatchObject({ lat: 10 });
    await button(page, 'Stop sharing with Bram').click();
    await expect(bar(page)).toHaveText('Nobody can see you');
    expect(await seenBy(bram, pair_id)).toBe('not_shared');
  });
}

test('a laptop that may not resume is first shown who would see it', async ({ server, newDevice }) => {
  const { anna, bram, pair_id, path } = await couple(server);
  await anna.call('pause_share', { pair_id });
  const laptop = await newDevice(at(50, 4));
  await openAs(laptop, await signInAgain(server, anna), path);
  await button(laptop, 'Resume').click();
  await expect(senderSheet(laptop)).toContainText('Bram would see exactly where this device is, once the pause ends.');
  await button(laptop, 'Send from here').click();
  await expect(senderSheet(laptop)).toBeHidden();
  await expect(laptop.getByRole('alert')).toBeHidden();
  expect(await seenBy(bram, pair_id)).toBe('not_shared');
  await button(laptop, 'Resume').click();
  await expect.poll(() => seenBy(bram, pair_id)).toMatchObject({ lat: 50 });
  expect((await anna.call('get_overview')).me.sender).toBe('other_device');
});

test('a vacant role is offered and never taken unasked', async ({ server, newDevice }) => {
  const { anna, bram, pair_id } = await couple(server, 'guest');
  const laptop = await newDevice(at(50, 4));
  const watches = await countWatches(laptop);
  await openAs(laptop, await signInAgain(server, anna));
  await anna.client.auth.signOut({ scope: 'local' });
  await expect(laptop.getByText('No device sends your position')).toBeVisible();
  await button(laptop, 'Send from this device').click();
  await expect(senderSheet(laptop)).toContainText('Bram would see exactly where this device is, from now on.');
  expect(watches.started).toBe(0);
  await button(laptop, 'Send from here').click();
  await expect.poll(() => seenBy(bram, pair_id)).toMatchObject({ lat: 50 });
});

test('signing out on a device that does not send pauses nothing', async ({ server, newDevice }) => {
  const { anna } = await couple(server);
  const laptop = await newDevice();
  await openAs(laptop, await signInAgain(server, anna));
  await button(laptop, 'Sign out').click();
  await expect(button(laptop, 'Create account')).toBeVisible();
  expect((await anna.call('get_overview')).pairs[0].share.live).toBe(true);
});
