import { expect } from '@playwright/test';
import { accept, invite, propose } from '../db/helpers/scenes.ts';
import { signUp } from '../support/people.ts';
import { test } from './fixtures.ts';
import { couple, openAs, share } from './scenes.ts';
import {
  at,
  bar,
  button,
  expectUnseen,
  goBack,
  openMore,
  openPerson,
  openSafetyCheck,
  stop,
  stopButton,
} from './steps.ts';

test('with many shares the bar stays small, and one tap in the same place ends them and my open yes', async ({
  server,
  newDevice,
}) => {
  const { anna } = await couple(server);
  const page = await newDevice(at(10, 20));
  await openAs(page, anna);
  const one = (await stopButton(page).boundingBox())!;
  await share(anna, await signUp(server, 'Cas'));
  await expect(bar(page)).toContainText('Bram and Cas can see you');
  for (const name of ['Dirk', 'Eva', 'Fien']) await share(anna, await signUp(server, name));
  await expect(bar(page)).toContainText('5 people can see you');
  expect((await bar(page).boundingBox())!.height).toBeLessThan(100);

  await openPerson(page, 'Fien');
  await button(page, 'Stop with Fien').click();
  await expect(bar(page)).toContainText('4 people can see you');
  await invite(await signUp(server, 'Gert'), anna);
  await expect(bar(page)).toContainText('Gert sees you once they say yes too');
  await page.mouse.click(one.x + one.width / 2, one.y + one.height / 2);
  await expectUnseen(page);
  expect((await anna.call('get_overview')).pairs.filter((pair) => pair.share ?? pair.proposal)).toEqual([]);
});

test('offline, nothing claims that I am watched, or that I am unseen', async ({ server, newDevice }) => {
  const { anna, bram, pair_id } = await couple(server);
  await bram.call('open_look', { pair_id });
  const page = await newDevice(at(10, 20));
  await openAs(page, anna, '/safety');
  await expect(bar(page)).toContainText('Bram is looking now');
  await expect(page.getByText('Sees your exact position')).toBeVisible();
  await page.context().setOffline(true);
  await expect(bar(page)).not.toContainText('looking');
  await expect(bar(page)).toContainText('Bram can see you');

  await bram.call('pause_share', { pair_id });
  await page.context().setOffline(false);
  await expect(page.getByText('Paused by them.')).toBeVisible();
  await expect(bar(page).locator('.lucide-pause')).toHaveCount(1);
  await page.context().setOffline(true);
  await expect(bar(page)).toContainText('Samen cannot check who sees you');
  await expect(bar(page).locator('.lucide-pause')).toHaveCount(0);

  await bram.call('stop_share', { pair_id });
  await page.context().setOffline(false);
  await expect(page.getByText('Nobody. That only changes')).toBeVisible();
  await page.context().setOffline(true);
  await expect(page.getByRole('main')).toContainText('Samen cannot check who sees you');
});

test('an undelivered no is shown as that, holds back a yes, and outlasts a reload and a sign-out', async ({
  server,
  newDevice,
}) => {
  const { anna, pair_id, path } = await couple(server);
  await share(anna, await signUp(server, 'Cas'));
  await anna.call('pause_share', { pair_id });
  const page = await newDevice(at(10, 20));
  await openAs(page, anna, path);
  await expect(button(page, 'Resume')).toBeVisible();
  await page.route('**/rest/v1/**', (route) => route.abort());
  await button(page, 'Resume').click();
  await expect(page.getByRole('alert')).toContainText('cannot reach its server');
  await goBack(page);
  await openPerson(page, 'Cas');
  await button(page, 'Stop with Cas').click();
  await expect(bar(page)).toContainText('Cas may still see your last position');
  await goBack(page);
  await openMore(page);
  await expect(button(page, 'Resume with Bram').first()).toBeDisabled();

  await button(page, 'Sign out').click();
  await expect(page.getByRole('alert')).toContainText('You are still signed in');
  await page.reload();
  await expect(page.getByText('may still see your last position')).toBeVisible();
  await anna.client.auth.signOut();
  await page.unroute('**/rest/v1/**');
  await expect(page.getByText('Sign in, and Samen sends it.')).toBeVisible();
});

test('a screen that cannot load leaves Stop working, and "Everything was stopped" goes with a new share', async ({
  server,
  newDevice,
}) => {
  const { anna, bram, pair_id, path } = await couple(server);
  const page = await newDevice(at(10, 20));
  await page.route('**/log-screen-*.js', (route) => route.abort());
  await openAs(page, anna, `${path}/log`);
  await expect(page.getByRole('alert')).toContainText('This screen could not be shown');
  await stop(page);
  await expectUnseen(page);

  await page.goto('/');
  await openSafetyCheck(page);
  await button(page, 'Stop everything').click();
  await expect(page.getByText('Everything was stopped')).toBeVisible();
  await accept(anna, await propose(bram, { pair_id }));
  await expect(bar(page)).toContainText('Bram can see you');
  await expect(page.getByText('Everything was stopped')).toBeHidden();
});
