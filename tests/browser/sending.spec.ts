// What only a real browser has: its sensor, its permissions and its tabs. The rest of sending is in tests/device.
import { expect } from '@playwright/test';
import { signInAgain, signUp } from '../support/people.ts';
import { test } from './fixtures.ts';
import { couple, looking, openAs, seenBy, senderSheet, share } from './scenes.ts';
import {
  at,
  bar,
  button,
  countWatches,
  expectUnseen,
  ownMarker,
  prompt,
  recordCalls,
  resume,
  setHidden,
  stop,
} from './steps.ts';

test('one tab sends, the next takes over, and full storage does not keep a Stop from it', async ({
  server,
  newDevice,
}) => {
  const { anna, path } = await couple(server);
  const first = await newDevice(at(10, 20));
  const second = await first.context().newPage();
  const [firstWatches, secondWatches] = [await countWatches(first), await countWatches(second)];
  await openAs(first, anna);
  await expect.poll(() => firstWatches.open).toBe(1);
  await second.goto(path);
  await expect(second.getByText('Another tab of this browser sends')).toBeVisible();
  await setHidden(first, true);
  await expect.poll(() => [firstWatches.open, secondWatches.open]).toEqual([0, 1]);
  await setHidden(first, false);

  await first.evaluate(`Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }; 0`);
  await first.context().route('**/rpc/stop_all', (route) => route.abort());
  await stop(first);
  await expect.poll(() => secondWatches.open).toBe(0);
  await expect(bar(second)).toContainText('Bram may still see your last position');
  await first.context().unroute('**/rpc/stop_all');
  for (const tab of [first, second]) await expectUnseen(tab);
  expect([firstWatches.started, secondWatches.started]).toEqual([1, 1]);
});

test('location allowed after a refusal is noticed, and withdrawn again it ages my dot', async ({
  server,
  newDevice,
}) => {
  const page = await newDevice({ ...at(10, 20), permissions: [] });
  const { bram, pair_id } = await looking(server, page);
  await expect(prompt(page)).toContainText('Location is blocked');
  await page.context().grantPermissions(['geolocation']);
  await expect(page.getByText('1.1 km north')).toBeVisible();
  await expect.poll(() => seenBy(bram, pair_id)).toMatchObject({ lat: 10 });

  await page.context().clearPermissions();
  await expect(prompt(page)).toContainText('Location is blocked');
  await expect(ownMarker(page)).toHaveAttribute('data-stale');
  await expect(page.getByText(/km north|Very close/)).toBeHidden();
});

test('a lost position ages my dot and ends the distance, and each problem has its own help', async ({
  server,
  newDevice,
}) => {
  const page = await newDevice(at(10.01, 20));
  await page.clock.install();
  await looking(server, page);
  await expect(page.getByText('Very close')).toBeVisible();
  await page.context().setGeolocation(null);
  await page.clock.fastForward(26_000);
  await expect(prompt(page)).toContainText('cannot find its position');
  await expect(ownMarker(page)).toHaveAttribute('data-stale');
  await expect(page.getByText('Very close')).toBeHidden();
  const watches = await page.evaluateHandle(`{
    const sensor = navigator.geolocation, watch = sensor.watchPosition.bind(sensor), count = { started: 0 };
    sensor.watchPosition = (...args) => (count.started++, watch(...args));
    count;
  }`);
  await button(page, 'Try again').click();
  await expect.poll(() => watches.jsonValue()).toEqual({ started: 1 });

  // Loopback always counts as secure, so the page is told otherwise.
  await page.addInitScript(`Object.defineProperty(window, 'isSecureContext', { value: false })`);
  await page.reload();
  await expect(prompt(page)).toContainText('needs a secure address');
});

for (const [browser, { userAgent, firstAgeMs }] of Object.entries({
  'Safari, which dates it truly': { userAgent: 'Mozilla/5.0 (iPhone) Safari/604.1', firstAgeMs: 600_000 },
  'Firefox on Android, which dates it now': { userAgent: 'Mozilla/5.0 (Android 14) Firefox/140.0', firstAgeMs: 0 },
})) {
  test(`a cached first reading is not sent by ${browser}`, async ({ server, newDevice }) => {
    const { anna, bram, pair_id } = await couple(server);
    const page = await newDevice({ ...at(10, 20), userAgent });
    await page.addInitScript(`navigator.geolocation.watchPosition = (onFix) => {
      const read = (latitude, ageMs) => onFix({ coords: { latitude, longitude: 20 }, timestamp: Date.now() - ageMs });
      read(66, ${firstAgeMs});
      setTimeout(() => read(10, 0), 100);
    }`);
    const sent = recordCalls(page, 'publish_position');
    await openAs(page, anna);
    await expect.poll(() => seenBy(bram, pair_id)).toMatchObject({ lat: 10 });
    expect(sent.map(({ lat }) => lat)).not.toContain(66);
  });
}

test('a laptop claims nothing about the sender, and names everyone before it takes over', async ({
  server,
  newDevice,
}) => {
  const { anna, bram, pair_id, path } = await couple(server);
  await share(anna, await signUp(server, 'Cas'));
  await anna.call('pause_share', { pair_id });
  const laptop = await newDevice(at(50, 4));
  await laptop.addInitScript(`navigator.storage.persist = async () => (window.askedToKeepStorage = true)`);
  await openAs(laptop, await signInAgain(server, anna), path);
  await expect(laptop.getByText('Samen cannot tell whether it is sending now.')).toBeVisible();
  await expect.poll(() => laptop.evaluate('window.askedToKeepStorage')).toBe(true);
  await anna.client.auth.signOut({ scope: 'local' });
  await expect(laptop.getByText('No device sends your position')).toBeVisible();

  await resume(laptop);
  await expect(senderSheet(laptop)).toContainText('Bram would see exactly where this device is, once the pause ends.');
  await expect(senderSheet(laptop)).toContainText('Cas would see exactly where this device is, from now on.');
  await button(laptop, 'Send from here').click();
  await expect(senderSheet(laptop)).toBeHidden();
  await expect(laptop.getByRole('alert')).toBeHidden();
  await resume(laptop);
  await expect.poll(() => seenBy(bram, pair_id)).toMatchObject({ lat: 50 });
});
