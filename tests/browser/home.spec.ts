import { expect, type Page } from '@playwright/test';
import { DAY_S } from '../db/helpers/scenes.ts';
import { family, openMap, wake } from './family-scene.ts';
import { test } from './fixtures.ts';
import { openAs } from './scenes.ts';
import { at, bar, button, marker, ownMarker, recordCalls, prompt } from './steps.ts';

const heading = (page: Page, name: string) => page.getByRole('heading', { name, exact: true });
const face = (page: Page, name: string) => page.getByRole('link', { name: new RegExp(`^${name}`) });
const close = (page: Page) => page.getByRole('link', { name: 'Close' }).click();
const isLookedAt = async ({ call }) => (await call('get_overview')).pairs[0].share.partner_is_looking;

test('the list, a card, Stop and the Safety check look at nobody, and the map says that it does', async ({
  server,
  newDevice,
}) => {
  const { anna, others } = await family(server, 3);
  const page = await newDevice(at(10, 20));
  const opened = recordCalls(page, 'open_looks');
  await openAs(page, anna, '/', { isNew: true });
  await expect(page.getByText('Everyone on your map sees that you look, and when.')).toBeVisible();
  await face(page, 'Bram').click();
  await expect(page.getByText('Bram will see that you look.')).toBeVisible();
  await close(page);
  await button(page, 'Stop with Dana').click();
  await expect(face(page, 'Dana')).toContainText('You stopped sharing');
  await page.getByRole('link', { name: 'Safety check' }).click();
  await expect(page.getByText('Sees your exact position until one of you stops.')).toHaveCount(2);
  await page.goBack();
  expect(opened).toEqual([]);

  await button(page, 'Show the map').click();
  await expect(marker(page, 'Cas')).toBeVisible();
  await face(page, 'Cas').click();
  await button(page, 'Hide').click();
  await expect(marker(page, 'Cas')).toBeHidden();
  await expect.poll(() => Promise.all(others.slice(0, 2).map(isLookedAt))).toEqual([true, false]);
  await page.goto('/');
  await expect(marker(page, 'Bram')).toBeVisible();
  await expect(face(page, 'Cas')).toContainText('Hidden');
  expect(await isLookedAt(others[1])).toBe(false);

  await page.goto('/people');
  await expect(face(page, 'Bram')).toContainText('You see each other');
  await expect.poll(() => isLookedAt(others[0])).toBe(false);
  opened.length = 0;
  await face(page, 'Bram').click();
  await button(page, 'Pause').click();
  await button(page, 'Resume').click();
  await expect(button(page, 'Pause')).toBeVisible();
  await close(page);
  await expect(button(page, 'Show the map')).toBeVisible();
  expect(opened).toEqual([]);
});

test('people on one spot can each be tapped, also with one on another continent', async ({ server, newDevice }) => {
  const { anna, others } = await family(server, 4);
  for (const { moveTo } of others.slice(0, 3)) await moveTo(10, 20);
  await others[3].moveTo(-33.9, 151.2);
  const page = await newDevice({ ...at(10, 20), reducedMotion: 'reduce' });
  await openMap(page, anna);
  await expect(ownMarker(page)).toBeInViewport();
  for (const { name } of others) {
    for (const each of others) await expect(marker(page, each.name)).toBeInViewport({ ratio: 1 });
    await marker(page, name).click();
    await expect(heading(page, name)).toBeVisible();
    await close(page);
  }

  await face(page, 'Eli').click();
  await expect(marker(page, 'Bram')).not.toBeInViewport();
  await others[3].moveTo(-33.91, 151.21);
  await expect(marker(page, 'Eli')).toBeInViewport();
  await page.mouse.move(60, 250);
  await page.mouse.down();
  await page.mouse.move(90, 300, { steps: 4 });
  await page.mouse.up();
  await others[3].moveTo(-33.95, 151.25);
  await expect(marker(page, 'Eli')).not.toBeInViewport();
  await button(page, 'Follow Eli').click();
  await expect(marker(page, 'Eli')).toBeInViewport();
  await button(page, 'Show everyone').click();
  await expect(marker(page, 'Bram')).toBeInViewport();
});

test('a pause of everyone for an hour looks paused, and lifts itself', async ({ server, newDevice }) => {
  const { anna, others } = await family(server, 2);
  const page = await newDevice(at(10, 20));
  await page.clock.install();
  await openMap(page, anna);
  await button(page, 'More').click();
  await button(page, 'Choose how long to pause').click();
  await button(page, 'Pause for 1 hour').click();
  await expect(face(page, 'Cas')).toContainText(/Paused by you until/);
  await button(page, 'More options').click();
  await expect(page.getByRole('region', { name: 'Map' })).toContainText('Paused');
  await expect(page.getByRole('figure')).toHaveCount(0);
  await expect(bar(page)).toContainText('Nobody can see you');

  await server.advanceClock(3601);
  const sent = page.waitForResponse('**/rpc/publish_position');
  // The device waits out the hour by its own clock too.
  await page.clock.fastForward(3_601_000);
  await wake(page);
  await expect(bar(page)).toContainText('Bram and Cas can see you');
  expect((await (await sent).json()).sharing).toBe(true);
  expect((await others[0].call('get_overview')).pairs[0].share.live).toBe(true);
});

test('after Stop all, one tap asks everyone again, and each still says yes', async ({ server, newDevice }) => {
  const { anna, others } = await family(server, 3);
  await anna.call('set_precision', { pair_id: others[2].pair_id, precision_level: 'approximate' });
  const page = await newDevice(at(10, 20));
  await openMap(page, anna);
  await button(page, 'Stop all').click();
  await expect(
    page.getByText('Once Dana says yes: you see each other until one of you stops, your rough area.'),
  ).toBeVisible();
  await button(page, 'Same again with everyone').dblclick();
  await expect(bar(page)).toContainText('3 people see you once they say yes too');
  const pairs = await Promise.all(others.map(async ({ call }) => (await call('get_overview')).pairs[0]));
  expect(pairs.map(({ share, proposal }) => [share, proposal.lasting, proposal.maker_precision])).toEqual([
    [null, true, 'exact'],
    [null, true, 'exact'],
    [null, true, 'approximate'],
  ]);
});

test('a lasting share that the partner did not keep warns first, and then says why it ended', async ({
  server,
  newDevice,
}) => {
  const { anna, others } = await family(server, 1);
  const page = await newDevice(at(10, 20));
  await openMap(page, anna);
  async function passDays(days: number) {
    await server.advanceClock(days * DAY_S);
    for (const { id } of (await anna.call('get_overview')).reminders)
      await anna.call('dismiss_reminder', { reminder_id: id });
    await wake(page);
  }
  await server.advanceClock(80 * DAY_S);
  await anna.call('keep_sharing', { pair_ids: [others[0].pair_id] });
  await passDays(8);
  await expect(prompt(page)).toContainText('Unless Bram confirms it, your sharing ends');
  await passDays(3);
  await expect(prompt(page)).toContainText('Sharing ended: Bram did not confirm it');
  await button(page, 'Same again').click();
  await expect(bar(page)).toContainText('Bram sees you once they say yes too');
});

test('the log opens on a summary by day, which unfolds to its lines', async ({ server, newDevice }) => {
  const { anna, others } = await family(server, 1);
  const [{ call, pair_id }] = others;
  // From the next noon, so that no look crosses midnight.
  await server.advanceClock(DAY_S * 1.5 - ((Date.now() / 1000) % DAY_S));
  for (let look = 0; look < 4; look++) {
    await call('open_look', { pair_id });
    await server.advanceClock(45);
    await call('close_look', { pair_id });
    await server.advanceClock(300);
  }
  const page = await newDevice({ timezoneId: 'UTC' });
  await openAs(page, anna, '/', { isNew: true });
  await page.goto(`/people/${pair_id}/log`);
  const lines = page.getByText('Bram looked at where you were.');
  await expect(lines.first()).toBeHidden();
  await page.getByText('Bram looked 4 times, 3 min').click();
  await expect(lines.filter({ visible: true })).toHaveCount(4);
});

test('Hide all outlasts a resume, and showing the map brings back nobody who was hidden by name', async ({
  server,
  newDevice,
}) => {
  const { anna, others } = await family(server, 2);
  const page = await newDevice(at(10, 20));
  await openMap(page, anna);
  await button(page, 'More').click();
  await button(page, 'Hide Cas from my map').click();
  await button(page, 'Hide all').click();
  const opened = recordCalls(page, 'open_looks');
  await button(page, 'Pause all').click();
  await button(page, 'Resume with Bram and Cas').click();
  await expect(bar(page)).toContainText('Bram and Cas can see you');
  await button(page, 'Show the map').click();
  await expect.poll(() => opened).toEqual([{ pair_ids: [others[0].pair_id] }]);
});

test('Pause all also ends a timer and an open yes, and Rough is offered again in the next share', async ({
  server,
  newDevice,
}) => {
  const { anna, others } = await family(server, 3);
  const [bram, , dana] = others;
  await anna.call('pause_share', { pair_id: bram.pair_id, for_s: 3600 });
  await anna.call('set_precision', { pair_id: dana.pair_id, precision_level: 'approximate' });
  await dana.call('stop_share', { pair_id: dana.pair_id });
  const terms = { pair_id: dana.pair_id, duration_s: 3600 };
  await anna.call('propose_share', { ...terms, precision_level: 'approximate' });
  const page = await newDevice(at(10, 20));
  await openAs(page, anna, '/', { isNew: true });
  await button(page, 'Pause all').click();
  const standing = async () =>
    (await anna.call('get_overview')).pairs.map(({ share, proposal }) =>
      share ? [share.live, share.paused_until] : proposal,
    );
  await expect.poll(standing).toEqual([[false, null], [false, null], null]);

  await dana.call('propose_share', { ...terms, precision_level: 'exact' });
  await face(page, 'Dana').click();
  await expect(page.getByRole('radio', { name: 'Rough area' })).toBeChecked();
});
