import { expect, type Page } from '@playwright/test';
import { signInAgain } from '../support/people.ts';
import { startTestServer } from '../support/server.ts';
import { postFix } from '../support/trackers.ts';
import { DAY_S } from '../db/helpers/scenes.ts';
import { family, join } from './family-scene.ts';
import { test } from './fixtures.ts';
import { givePublicUrl, holdPhone, PUBLIC_URL, readyPhone } from './pocket-scene.ts';
import { couple, openAs } from './scenes.ts';
import { at, bar, button, fillSignUp, findPrompt, prompt } from './steps.ts';

const OFFER = 'Share with Samen closed too?';
const LINK = 'Link a tracker app';

const main = (page: Page) => page.getByRole('main');
const anchor = (page: Page, name: string) => page.getByRole('link', { name, exact: true });
const keyOnScreen = async (page: Page) => (await page.locator('figure code').last().textContent())!;

const STORES = {
  iPhone: { name: 'App Store', OwnTracks: /^https:\/\/apps\.apple\.com\/.*692424691$/, 'Traccar Client': /843156974$/ },
  Android: {
    name: 'Google Play',
    OwnTracks: /id=org\.owntracks\.android$/,
    'Traccar Client': /id=org\.traccar\.client$/,
  },
};

for (const [phone, store] of Object.entries(STORES)) {
  for (const app of ['OwnTracks', 'Traccar Client']) {
    test(`${phone}, ${app}: at most 150 words from the offer to the first position`, async ({ server, newDevice }) => {
      const { anna } = await family(server, 1);
      let page = await readyPhone(await newDevice(at(10, 20)), phone === 'iPhone' ? 'Safari' : 'Android');
      // A line that stays on screen, or comes back, is read once.
      const lines = new Set<string>();
      async function read(place = main(page)) {
        for (const line of (await place.innerText()).split('\n')) lines.add(line.trim());
      }
      async function takeOffer() {
        await read(await findPrompt(page, OFFER));
        await anchor(page, 'Set up').click();
      }

      await openAs(page, anna);
      await takeOffer();
      if (phone === 'iPhone') {
        await expect(main(page)).toContainText('Add to Home Screen');
        await expect(button(page, LINK)).toHaveCount(0);
        await read();
        await page.close();
        // The Home Screen has storage of its own. Signing in and taking over are as on any new device, and not counted.
        page = await readyPhone(await newDevice(at(10, 20)), 'Home Screen');
        await openAs(page, await signInAgain(server, anna), '/', { isNew: true });
        await button(page, 'Send from this device').click();
        await button(page, 'Send from here').click();
        await takeOffer();
      } else {
        // The iPhone has just signed in. This one is asked for its password.
        await server.sql(`update auth.sessions set created_at = now() - interval '1 day' where user_id = $1`, [
          anna.id,
        ]);
        await button(page, LINK).click();
        await page.getByLabel('Password', { exact: true }).fill(anna.password);
      }
      for (const fact of [/even from your pocket/, /only while you share/, /operator could read/, /key lasts/])
        await expect(page.getByText(fact)).toBeInViewport({ ratio: 1 });
      await expect(button(page, LINK)).toBeInViewport({ ratio: 1 });
      await read();

      await button(page, LINK).click();
      await page.getByRole('radio', { name: app }).check();
      await expect(anchor(page, store.name)).toHaveAttribute('href', store[app]);
      await expect(main(page).getByRole('status')).toHaveText('Waiting for a position…');
      await read();
      await postFix(server, { key: await keyOnScreen(page), lat: 10, lon: 20, taken_at_ms: Date.now() + 1000 });
      await expect(main(page).getByRole('status')).toContainText('arrived and was accepted');
      await read();
      await anchor(page, 'Done').click();
      await expect(bar(page)).toContainText('Also with Samen closed');
      await expect(page.getByText(OFFER)).toHaveCount(0);

      const words = [...lines].join(' ').match(/[\p{L}\p{N}’]+/gu)!;
      console.log(`Words in the tracker set-up, ${phone}, ${app}: ${words.length}`);
      expect(words.length).toBeLessThanOrEqual(150);
    });
  }
}

test('the offer comes with a long share that locates me, on the device that sends', async ({ server, newDevice }) => {
  const { anna } = await couple(server);
  await join(server, anna, 'Cas', { duration_s: 7 * 3600 });
  const [phone, laptop] = [await newDevice(at(10, 20)), await newDevice()];
  await openAs(phone, anna);
  await expect(bar(phone)).toContainText('can see you');
  await expect(prompt(phone)).toBeEmpty();

  await join(server, anna, 'Dana', { duration_s: 8 * 3600 });
  await findPrompt(phone, OFFER);
  await openAs(laptop, await signInAgain(server, anna));
  await expect(bar(laptop)).toContainText('3 people can see you');
  await expect(prompt(laptop)).not.toContainText(new RegExp(`${OFFER}|\\d more`));
});

test('the live check tells of a dropped post, and Cancel ends the key', async ({ server, newDevice }) => {
  const { anna } = await couple(server);
  const page = await readyPhone(await newDevice(at(10, 20)));
  await openAs(page, anna, '/tracker');
  await button(page, LINK).click();
  await postFix(server, { key: await keyOnScreen(page), lat: 10, lon: 20, taken_at_ms: Date.now() + 3_600_000 });
  await expect(main(page).getByRole('status')).toContainText(/dated in the future.*date and time to automatic/);
  await expect(anchor(page, 'Done')).toHaveCount(0);

  await button(page, 'Cancel').click();
  await expect(main(page)).toContainText('Removed. The app keeps sending');
  expect((await anna.call('get_overview')).me.tracker).toBeNull();
});

test('a key stays on screen when a lasting share prolongs it, and goes when replaced', async ({
  server,
  newDevice,
}) => {
  const { anna } = await couple(server);
  const page = await readyPhone(await newDevice(at(10, 20)));
  await openAs(page, anna, '/tracker');
  await expect(main(page)).toContainText('Its key lasts 30 days.');
  await button(page, LINK).click();
  const key = await keyOnScreen(page);
  await join(server, anna, 'Cas');
  await expect(bar(page)).toContainText('Cas');
  expect(await keyOnScreen(page)).toBe(key);

  await (await signInAgain(server, anna)).call('link_tracker');
  await expect(main(page)).toContainText('linked on another device');
  await expect(page.locator('figure code')).toHaveCount(0);
});

test('beside a lasting share, Keep sharing is all that a key needs', async ({ server, newDevice }) => {
  const { anna, others } = await family(server, 1);
  const page = await readyPhone(await newDevice(at(10, 20)));
  await openAs(page, anna, '/tracker');
  const keepBy = new Date((await anna.call('get_overview')).pairs[0].share.keep_by);
  const day = keepBy.toLocaleDateString('en-IE', { day: 'numeric', month: 'long' });
  await expect(main(page)).toContainText(`Its key lasts until ${day}, longer if you keep sharing.`);
  await anna.call('link_tracker');
  await expect(main(page)).toContainText('Each “Keep sharing” prolongs it.');
  await expect(button(page, 'Renew key')).toHaveCount(0);

  await server.advanceClock(88 * DAY_S);
  await page.reload();
  await expect(prompt(page)).toContainText('Keep sharing with Bram?');
  await expect(main(page)).toContainText('Each “Keep sharing” prolongs it.');
  await expect(main(page)).not.toContainText('key runs out');
  await anna.call('stop_share', { pair_id: others[0].pair_id });
  await expect(main(page)).toContainText('key runs out');
});

test('a desktop hands the set-up to a phone', async ({ server, newDevice }) => {
  const { anna } = await couple(server);
  const page = await newDevice({ viewport: { width: 1280, height: 800 } });
  await givePublicUrl(page);
  await openAs(page, anna, '/tracker');
  await expect(main(page)).toContainText(`Scan the code, or open ${PUBLIC_URL}/tracker`);
  await expect(main(page).locator('svg', { hasText: 'QR code' })).toBeVisible();
  await expect(main(page).getByRole('button')).toHaveCount(0);
});

test('an address that no app can use gets its cause and the way forward, and no key', async ({ server, newDevice }) => {
  const { anna } = await couple(server);
  const page = await newDevice();
  await holdPhone(page, 'Android');
  await openAs(page, anna, '/tracker');
  await expect(main(page)).toContainText(/a phone cannot reach it.*HTTPS address with a trusted certificate/);
  await expect(main(page).getByRole('button')).toHaveCount(0);

  await givePublicUrl(page, 'http://samen.test');
  await page.reload();
  await expect(main(page)).toContainText(/not encrypted.*--public-url/);
  await expect(main(page).getByRole('button')).toHaveCount(0);

  await givePublicUrl(page, 'https://192.168.1.20');
  await page.reload();
  await expect(page.getByText('works only on its own network')).toBeVisible();
  await expect(button(page, LINK)).toBeVisible();
});

test('with --lan, the screen says that tracker apps refuse the certificate', async ({ browser }) => {
  const lan = await startTestServer({ lan: true, publicUrl: PUBLIC_URL });
  const page = await browser.newPage({ locale: 'en-IE', ignoreHTTPSErrors: true, serviceWorkers: 'block' });
  try {
    await holdPhone(page, 'Android');
    await page.goto(`${lan.url}/tracker`);
    await fillSignUp(page, 'Anna');
    await expect(main(page)).toContainText('made its own certificate here, and tracker apps refuse it');
    await expect(button(page, LINK)).toHaveCount(0);
  } finally {
    await page.close();
    await lan.close();
  }
});
