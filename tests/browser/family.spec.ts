import { expect } from '@playwright/test';
import { signUp } from '../support/people.ts';
import { test } from './fixtures.ts';
import { openAs, prompts, seenBy, share } from './scenes.ts';
import { at, bar, button, countWatches, marker, sayYes } from './steps.ts';

test('a parent shares one-way with two children, each on their own terms', async ({ server, newDevice }) => {
  const [mum, cas, dirk] = [await signUp(server, 'Mum'), await signUp(server, 'Cas'), await signUp(server, 'Dirk')];
  const withDirk = await share(mum, dirk, { direction: 'mine' });
  const [parent, child] = [await newDevice(at(10, 20)), await newDevice(at(11, 21))];
  const childWatches = await countWatches(child);
  await openAs(parent, mum, '/new');
  await expect(parent.getByRole('group', { name: 'Who sees whom?' }).getByRole('radio')).toHaveCount(2);
  await parent.getByLabel('Only they see me').check();
  await button(parent, 'Make invitation').click();
  await openAs(child, cas, await parent.getByLabel('Invitation link', { exact: true }).inputValue());
  await sayYes(child);
  await sayYes(parent);
  await expect(marker(child, 'Mum')).toBeVisible();
  await expect(bar(child)).toContainText('Mum cannot see you');
  await expect(bar(parent)).toContainText('Dirk and Cas can see you');
  await expect(bar(parent)).toContainText('Cas is looking now');

  await button(child, 'Renew').click();
  await expect(child.getByLabel('Only I see them')).toBeChecked();
  await child.getByLabel('8 hours').check();
  await sayYes(child);
  await expect(parent.getByText('Cas asks to see you on a map for 8 hours.')).toBeVisible();
  await sayYes(parent);
  await expect(bar(child)).toContainText('8 hours left');

  await button(parent, 'Stop sharing with Cas').click();
  await expect(marker(child, 'Mum')).toBeHidden();
  await expect.poll(() => seenBy(dirk, withDirk)).toMatchObject({ lat: 10 });
  await button(child, 'Ask to share location').click();
  await expect(child.getByLabel('We see each other')).toBeChecked();
  await expect(child.getByLabel('Only I see them')).toBeHidden();
  expect(childWatches.started).toBe(0);
});

test('with many shares the bar stays small, and one tap in the same place stops them all', async ({
  server,
  newDevice,
}) => {
  const anna = await signUp(server, 'Anna');
  await share(anna, await signUp(server, 'Bram'));
  const page = await newDevice(at(10, 20));
  await openAs(page, anna);
  const one = (await button(page, 'Stop sharing with Bram').boundingBox())!;
  for (const name of ['Cas', 'Dirk', 'Eva', 'Fien']) await share(anna, await signUp(server, name));
  await expect(bar(page)).toContainText('5 people can see you');
  expect((await bar(page).boundingBox())!.height).toBeLessThan(100);
  await button(page, 'All 5 shares').click();
  await expect(bar(page)).toContainText('Fien can see you');
  await page.mouse.click(one.x + one.width / 2, one.y + one.height / 2);
  await expect(bar(page)).toHaveText('Nobody can see you');
  expect((await anna.call('get_overview')).pairs.filter((pair: { share: unknown }) => pair.share)).toEqual([]);
});

test('one yes shows on every screen of both, reveals no position and can be withdrawn', async ({
  server,
  newDevice,
}) => {
  const [anna, bram] = [await signUp(server, 'Anna'), await signUp(server, 'Bram')];
  const { code } = await anna.call('create_invitation', { duration_s: 3600 });
  const { pair_id } = await bram.call('redeem_invitation', { code, precision_level: 'exact' });
  await bram.call('propose_share', { pair_id, duration_s: 900, precision_level: 'exact' });
  const [asked, asker] = [await newDevice(at(10, 20)), await newDevice(at(11, 21))];
  const calls: string[] = [];
  for (const page of [asked, asker]) page.on('request', (request) => calls.push(request.url()));
  await openAs(asked, anna, `/people/${pair_id}`);
  await expect(button(asked, 'Not who I invited')).toBeVisible();
  await expect(asked.getByText(/^Match code \d{3} \d{3}$/)).toBeVisible();
  await openAs(asker, bram);
  for (const path of ['/safety', `/people/${pair_id}/log`, '/new']) {
    await Promise.all([asked.goto(path), asker.goto(path)]);
    await expect(prompts(asked)).toContainText('Bram has a request for you.');
    await expect(prompts(asker)).toContainText('You said yes. Anna has yet to answer.');
  }
  await prompts(asker).getByRole('button', { name: 'Withdraw' }).click();
  await expect(prompts(asked)).toBeHidden();
  expect(calls.filter((url) => url.endsWith('_position'))).toEqual([]);
});
