import { expect, type Page, type Route } from '@playwright/test';
import { signInAgain } from '../support/people.ts';
import { family, openMap, wake } from './family-scene.ts';
import { test } from './fixtures.ts';
import { couple, looking, openAs } from './scenes.ts';
import { at, button, findPrompt, goBack, logLines, marker, moveTo, openAccount, openLogLines } from './steps.ts';
import { openPerson, ownMarker, prompt, recordCalls } from './steps.ts';

const SMALL = { viewport: { width: 360, height: 640 } };

const checkInLink = (page: Page) => page.getByRole('link', { name: /^Check in/ });
const start = (page: Page) => page.getByRole('button', { name: /^Start/ }).click();
const heading = (page: Page, name: RegExp) => page.getByRole('heading', { name });
const standing = async (person: { call: (name: string) => Promise<{ pairs: { share: { check_ins: [] } }[] }> }) =>
  (await person.call('get_overview')).pairs[0].share.check_ins.length;

test('three taps from the map start a check-in, for everyone or for one person', async ({ server, newDevice }) => {
  const { anna, others } = await family(server, 3);
  const page = await newDevice(at(10, 20));
  await openMap(page, anna);
  await page.evaluate(`addEventListener('pointerdown', () => (window.taps = (window.taps ?? 0) + 1), true)`);
  const takeTaps = () => page.evaluate('[window.taps, (window.taps = 0)][0]');

  await checkInLink(page).click();
  await expect(page.getByText('Bram, Cas and Dana have no notifications')).toBeInViewport();
  await expect(page.getByText('When you arrive, tap “I am there”.')).toBeInViewport();
  await page.getByLabel('1 hour').check();
  await expect(page.getByRole('button', { name: /^Start/ })).toBeInViewport({ ratio: 1 });
  await start(page);
  await expect(heading(page, /^Due at/)).toBeVisible();
  expect(await takeTaps()).toBe(3);
  expect(await Promise.all(others.map(standing))).toEqual([1, 1, 1]);

  await button(page, 'Cancel check-in').click();
  await expect.poll(() => Promise.all(others.map(standing))).toEqual([0, 0, 0]);
  await takeTaps();
  await openPerson(page, 'Cas');
  await checkInLink(page).click();
  await start(page);
  await expect(page.getByText('With Cas')).toBeVisible();
  expect(await takeTaps()).toBe(3);
  expect(await Promise.all(others.map(standing))).toEqual([0, 1, 0]);

  await others[1].call('pause_share', { pair_id: others[1].pair_id });
  await findPrompt(page, 'Your check-in with Cas has ended.');
});

test('a map that starts under the form has its people in view for choosing a place', async ({ server, newDevice }) => {
  const { anna, others } = await family(server, 3);
  await others[0].call('send_signal', { pair_id: others[0].pair_id, kind: 'call_me' });
  const page = await newDevice({ ...SMALL, ...at(10, 20), reducedMotion: 'reduce' });
  // The map comes last, as on a slow network, when the prompt and the form have taken their room.
  const held: Route[] = [];
  await page.route('**/assets/people-map-*.js', (route) => void held.push(route));
  await openAs(page, anna, '/?check-in');
  await expect(prompt(page)).toContainText('Bram asks you to call.');
  await expect(button(page, 'Choose a place')).toBeVisible();
  await expect.poll(() => held.length).toBe(1);
  await held[0]!.continue();
  await expect(marker(page, 'Bram')).toBeAttached();
  await expect(ownMarker(page)).toBeAttached();
  await button(page, 'Choose a place').click();
  await expect(page.locator('.leaflet-control-scale')).toHaveText(/^\d+ m$/);
  await expect(marker(page, 'Bram')).toBeInViewport();
});

test('a finger that goes on tapping Start on a slow network does not arrive', async ({ server, newDevice }) => {
  const { anna, bram, path } = await couple(server);
  const page = await newDevice({ ...at(10, 20), hasTouch: true });
  await page.clock.install();
  await openAs(page, anna, `${path}?check-in`);
  const held: Route[] = [];
  await page.route('**/rpc/start_check_in', (route) => void held.push(route));
  await start(page);
  await expect.poll(() => held.length).toBe(1);
  // The guard that the tap itself set is over before the answer comes.
  await page.clock.runFor(1000);
  const atFirstSight = await page.evaluateHandle(`({ takesTaps: new Promise((resolve) => new MutationObserver(() => {
    const arrive = [...document.querySelectorAll('main button')].find(({ textContent }) => textContent === 'I am there');
    if (arrive) resolve(getComputedStyle(arrive).pointerEvents !== 'none');
  }).observe(document.body, { subtree: true, childList: true })) })`);
  await held[0]!.continue();
  expect(await atFirstSight.evaluate((seen) => (seen as { takesTaps: Promise<boolean> }).takesTaps)).toBe(false);
  await button(page, 'I am there').tap();
  await expect.poll(() => standing(bram)).toBe(0);
});

test('a phone that stands still at a saved place arrives by itself', async ({ server, newDevice }) => {
  const page = await newDevice(at(10, 20));
  await page.clock.install();
  const { bram } = await looking(server, page);
  const starts = recordCalls(page, 'start_check_in');
  await expect(ownMarker(page)).toBeVisible();
  await checkInLink(page).click();
  await button(page, 'Choose a place').click();
  await page.getByRole('button', { name: 'Where I am' }).click();
  await page.getByLabel('Name, to save it').fill('<b>Home</b>');
  await button(page, 'Use this place').click();
  await expect(page.getByLabel('<b>Home</b>', { exact: true })).toBeChecked();
  await expect(page.getByText('You may be there already.')).toBeVisible();
  await moveTo(page, 10.02, 20);
  await expect(page.getByText('While Samen is on screen, it notices')).toBeVisible();
  await start(page);
  await expect(heading(page, /^Due at/)).toBeVisible();
  await goBack(page);

  // An overview would set the page's clock back to the server's.
  await page.route('**/rpc/get_overview', (route) => route.abort());
  await moveTo(page, 10, 20);
  // From here on only a new watch brings a reading.
  await expect(async () => {
    await page.clock.fastForward(26_000);
    expect(await page.evaluate('Object.keys(localStorage).join()')).not.toContain('.trips');
  }).toPass({ intervals: [200, 200, 200, 200, 1000] });
  await page.unroute('**/rpc/get_overview');
  await expect.poll(() => standing(bram)).toBe(0);
  await findPrompt(page, 'You have checked in with Bram.');
  expect(starts).toMatchObject([{ place: null }]);

  await goBack(page);
  await openAccount(page);
  await button(page, 'Remove <b>Home</b>').click();
  await expect(heading(page, /Saved places/)).toBeHidden();
});

test('overdue opens on the last position, and an arrival without signal follows', async ({ server, newDevice }) => {
  const { anna, bram, pair_id, path } = await couple(server, 'inviter', { duration_s: 86_400 });
  const [traveller, partner] = [await newDevice(SMALL), await newDevice({ ...SMALL, ...at(10.01, 20), seals: true })];
  await anna.call('publish_position', { lat: 10, lon: 20, accuracy_m: 10 });
  await openAs(traveller, anna, `${path}?check-in`);
  await start(traveller);
  await button(traveller, 'Add 15 min').click();
  await expect
    .poll(async () => (await bram.call('list_events', { pair_id })).some(({ detail }) => detail.replacement))
    .toBe(true);
  await expect(button(traveller, 'Add 15 min')).toBeEnabled();
  await traveller.route('**/rpc/*', (route) => route.abort());
  await openAs(partner, bram, '/', { isNew: true });
  await expect(prompt(partner)).toContainText(/Anna will check in by.*\d more/);

  await server.advanceClock(46 * 60);
  await wake(partner);
  await expect(await findPrompt(partner, 'Anna has not checked in.')).toContainText('Samen is no emergency service.');
  await button(partner, 'Last position').click();
  await expect(button(partner, 'Ask where Anna is')).toBeInViewport({ ratio: 0.9 });
  await expect(marker(partner, 'Anna')).toBeVisible();
  await expect(partner.getByRole('main')).toContainText(/\d+ min ago/);
  await expect(partner.getByRole('main')).toContainText('Anna has not checked in.');

  await traveller.reload();
  await expect(button(traveller, 'I am there')).toBeInViewport({ ratio: 0.9 });
  await button(traveller, 'I am there').click();
  await traveller.reload();
  await expect(traveller.getByText('Your arrival is not delivered yet.')).toBeVisible();
  await traveller.unroute('**/rpc/*');
  await expect(partner.getByText('Anna arrived at')).toBeVisible();
  await expect(traveller).toHaveURL('/');
  await expect(prompt(partner)).not.toContainText('has not checked in');
  await openLogLines(partner);
  await expect(logLines(partner).filter({ hasText: /check-in|checked in|arrived/ })).toContainText([
    'Anna arrived',
    'Anna had not checked in.',
    'Anna moved the check-in to',
    'Anna started a check-in, due at',
  ]);
});

test('a time of day and the meeting point go to a tracker, and another device can arrive', async ({
  server,
  newDevice,
}) => {
  const { anna, bram, pair_id, path } = await couple(server, 'inviter', { duration_s: 4 * 3600 });
  const { key } = await anna.call('link_tracker');
  await fetch(`${server.url}/functions/v1/track?id=${key}&lat=10&lon=20&accuracy=10`);
  await bram.call('set_meeting_point', { pair_id, lat: 10.02, lon: 20 });
  const [phone, laptop] = [await newDevice({ ...at(10, 20), timezoneId: 'UTC' }), await newDevice()];
  const starts = recordCalls(phone, 'start_check_in');
  const timeIn = (hours: number) => new Date(Date.now() + hours * 3_600_000).toISOString().slice(11, 16);
  await openAs(phone, anna, `${path}?check-in`);
  await phone.getByLabel('At a time').check();
  await expect(button(phone, 'Start')).toBeDisabled();
  await phone.getByLabel('Time', { exact: true }).fill(timeIn(5));
  await expect(phone.getByRole('alert')).toContainText('Sharing with Bram ends at');
  await expect(phone.getByRole('button', { name: /^Start/ })).toBeDisabled();
  const time = timeIn(2);
  await phone.getByLabel('Time', { exact: true }).fill(time);
  await phone.getByRole('radio', { name: 'Meeting point' }).check();
  await expect(phone.getByText('Your tracker app lets Samen notice')).toBeVisible();
  await expect(phone.getByRole('button', { name: /^Start/ })).toContainText(time);
  await start(phone);
  await expect(phone.getByText('With Bram · Meeting point')).toBeVisible();
  expect(starts).toMatchObject([{ place: { lat: 10.02, lon: 20, radius_m: 150 } }]);

  await openAs(laptop, await signInAgain(server, anna), '/?check-in', { isNew: true });
  await expect(laptop.getByText('Your tracker app lets Samen notice')).toBeVisible();
  await expect(laptop.getByText('You can add time on the device that sends')).toBeVisible();
  await button(laptop, 'I am there').click();
  await expect(phone).toHaveURL(path);
  await findPrompt(phone, 'You have checked in with Bram.');
});
