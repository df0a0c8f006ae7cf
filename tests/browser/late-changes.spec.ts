import { expect, type Route } from '@playwright/test';
import { accept, invite, propose } from '../db/helpers/scenes.ts';
import { signUp } from '../support/people.ts';
import { test } from './fixtures.ts';
import { couple, openAs, seenBy, share } from './scenes.ts';
import { at, bar, button, sayYes, signIn } from './steps.ts';

test('a renewal that outlives its paused, rough share goes back to the first step', async ({ server, newDevice }) => {
  const { anna, bram, pair_id, path } = await couple(server, 'inviter', { duration_s: 600 });
  await anna.call('set_precision', { pair_id, precision_level: 'approximate' });
  await anna.call('pause_share', { pair_id });
  await propose(bram, { pair_id });
  const page = await newDevice(at(10, 20));
  await openAs(page, anna, path);
  await button(page, 'Continue').click();
  await expect(button(page, 'Yes')).toBeVisible();

  await server.advanceClock(601);
  await bram.call('get_overview');
  await expect(bar(page)).toHaveText('Nobody can see you');
  await expect(button(page, 'Continue')).toBeVisible();
});

test('a Stop that overtakes a slow yes still has the last word', async ({ server, newDevice }) => {
  const { anna, bram, path } = await couple(server);
  const page = await newDevice(at(10, 20));
  const held: Route[] = [];
  await page.route('**/rpc/propose_share', (route) => void held.push(route));
  await openAs(page, anna, path);
  await button(page, 'Renew').click();
  await sayYes(page);
  await expect.poll(() => held.length).toBe(1);
  await button(page, 'Stop sharing with Bram').click();
  await expect(bar(page)).toHaveText('Nobody can see you');

  await Promise.all([page.waitForResponse('**/rpc/stop_share'), held[0]!.continue()]);
  expect((await bram.call('get_overview')).pairs).toMatchObject([{ share: null, proposal: null }]);
});

test('Stop all also takes back a yes that has not been answered', async ({ server, newDevice }) => {
  const { anna } = await couple(server);
  await share(anna, await signUp(server, 'Cas'));
  const dirk = await signUp(server, 'Dirk');
  const { proposal } = await invite(dirk, anna);
  const page = await newDevice(at(10, 20));
  await openAs(page, anna);
  await button(page, 'Stop all').click();
  await expect(bar(page)).toHaveText('Nobody can see you');
  await expect(accept(dirk, proposal)).rejects.toThrow('not_found');
});

test('offline, neither the bar nor the Safety check says that I am unseen', async ({ server, newDevice }) => {
  const { anna, bram, pair_id } = await couple(server);
  await bram.call('pause_share', { pair_id });
  const page = await newDevice(at(10, 20));
  await openAs(page, anna, '/safety');
  await expect(page.getByText('Paused by them.')).toBeVisible();
  await expect(bar(page).locator('.lucide-eye-off')).toHaveCount(1);
  await page.context().setOffline(true);
  await expect(bar(page)).toContainText('Samen cannot check whether Bram sees you');
  await expect(bar(page).locator('.lucide-eye-off')).toHaveCount(0);

  await bram.call('stop_share', { pair_id });
  await page.context().setOffline(false);
  await expect(page.getByText('Nobody. That only changes')).toBeVisible();
  await page.context().setOffline(true);
  await expect(page.getByRole('main')).toContainText('Samen cannot check who sees you');
});

test('a Stop whose sign-in has ended asks for a sign-in, and is then delivered', async ({ server, newDevice }) => {
  const { anna, bram, pair_id } = await couple(server);
  const page = await newDevice(at(10, 20));
  await openAs(page, anna);
  await page.context().setOffline(true);
  await button(page, 'Stop sharing with Bram').click();
  await anna.client.auth.signOut();
  await page.context().setOffline(false);
  await expect(page.getByText('Sign in, and Samen sends it.')).toBeVisible();
  expect(await seenBy(bram, pair_id)).not.toBe('not_shared');

  await signIn(page, anna);
  await expect.poll(() => seenBy(bram, pair_id)).toBe('not_shared');
});

test('an answer that was under way when the network went does not count as a connection', async ({
  server,
  newDevice,
}) => {
  const { anna, bram, path } = await couple(server);
  // Without a position of its own, the page makes no call that would fail.
  const page = await newDevice();
  await openAs(page, anna, path);
  await bram.call('publish_position', { lat: 10, lon: 20, accuracy_m: 11 });
  await expect(page.getByText('accurate to 11 m')).toBeVisible();
  await page.route(
    '**/rpc/read_position',
    async (route) => {
      const response = await route.fetch();
      await page.context().setOffline(true);
      await page.getByText('You are offline.').waitFor();
      await route.fulfill({ response });
    },
    { times: 1 },
  );
  await bram.call('publish_position', { lat: 10, lon: 20, accuracy_m: 22 });
  await expect(page.getByText('accurate to 22 m')).toBeVisible();
  // Without waiting, or the next failed call would put it right.
  expect(await page.getByText('You are offline.').isVisible()).toBe(true);
});
