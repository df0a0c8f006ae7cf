import { expect, type Page } from '@playwright/test';
import { signUp } from '../support/people.ts';
import { test } from './fixtures.ts';
import { couple, openAs, recordNames, seenBy, share } from './scenes.ts';
import { at, bar, button, countWatches, recordCalls, setHidden } from './steps.ts';

/** The app's own files still load, as they would from a cache. */
const cutOff = (page: Page) => page.context().route('**/rest/v1/**', (route) => route.abort());
const reconnect = (page: Page) => page.context().unroute('**/rest/v1/**');
const storedKeys = (page: Page) =>
  page.evaluate<string[]>(`Object.keys(localStorage).filter((key) => key.startsWith('samen.pending.'))`);

for (const { side, tap, call, after } of [
  { side: 'inviter', tap: 'Stop sharing with Bram', call: 'stop_share', after: 'Not sharing' },
  { side: 'guest', tap: 'Pause', call: 'pause_share', after: 'Paused by you' },
]) {
  test(`the ${side}'s offline ${call} halts every tab, survives a reload and goes first`, async ({
    server,
    newDevice,
  }) => {
    const { anna, bram, pair_id, path } = await couple(server, side);
    const first = await newDevice(at(10, 20));
    const second = await first.context().newPage();
    const [firstWatches, secondWatches] = [await countWatches(first), await countWatches(second)];
    await openAs(first, anna, path);
    await expect.poll(() => seenBy(bram, pair_id)).toMatchObject({ lat: 10 });
    await second.goto(path);
    await expect(second.getByText('Another tab of this browser sends')).toBeVisible();

    await cutOff(first);
    await button(second, tap).click();
    await expect.poll(() => firstWatches.open).toBe(0);
    await expect(bar(first)).toContainText('Bram may still see your last position');
    expect(await storedKeys(first)).toEqual([expect.stringContaining(anna.id)]);
    await first.close();

    const calls = recordNames(second);
    await second.reload();
    await expect(second.getByText('may still see your last position')).toBeVisible();
    await expect.poll(() => calls.length).toBeGreaterThan(1);
    expect(new Set(calls)).toEqual(new Set([call]));
    expect(await seenBy(bram, pair_id)).toMatchObject({ lat: 10 });

    await reconnect(second);
    await expect(second.getByText(after)).toBeVisible();
    expect(await seenBy(bram, pair_id)).toBe('not_shared');
    expect([await storedKeys(second), secondWatches.started]).toEqual([[], 0]);
  });
}

test('one tab sends, the next takes over, and full storage does not keep a stop from it', async ({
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
  await cutOff(first);
  await button(first, 'Stop sharing with Bram').click();
  await expect.poll(() => secondWatches.open).toBe(0);
  await reconnect(first);
  await expect(bar(second)).toHaveText('Nobody can see you');
  await expect(bar(first)).toHaveText('Nobody can see you');
  expect([firstWatches.started, secondWatches.started]).toEqual([1, 1]);
});

test('a resume is never queued, and waits for a stop with someone else', async ({ server, newDevice }) => {
  const { anna, bram, pair_id, path } = await couple(server);
  await share(anna, await signUp(server, 'Cas'));
  await anna.call('pause_share', { pair_id });
  const page = await newDevice(at(10, 20));
  await openAs(page, anna, path);
  const resumes = recordCalls(page, 'resume_share');
  await expect(button(page, 'Resume')).toBeVisible();

  await page.context().setOffline(true);
  await button(page, 'Resume').click();
  await expect(page.getByRole('alert')).toContainText('cannot reach its server');
  await button(page, 'All 2 shares').click();
  await button(page, 'Stop sharing with Cas').click();
  await expect(button(page, 'Resume')).toBeDisabled();
  await page.context().setOffline(false);
  await expect(button(page, 'Resume')).toBeEnabled();
  expect([resumes.length, await seenBy(bram, pair_id)]).toEqual([1, 'not_shared']);
});

test('a token refresh that failed offline does not hold up the stop', async ({ server, newDevice }) => {
  const { anna, bram, pair_id } = await couple(server);
  const page = await newDevice(at(10, 20));
  await page.clock.install();
  await openAs(page, anna);
  const refreshes: string[] = [];
  page.on('requestfailed', (request) => request.url().includes('refresh_token') && refreshes.push(request.url()));
  await page.context().setOffline(true);
  await page.evaluate(`{
    const session = JSON.parse(localStorage.getItem('sb-127-auth-token'));
    localStorage.setItem('sb-127-auth-token', JSON.stringify({ ...session, expires_at: 1 }));
  }`);
  await button(page, 'Stop sharing with Bram').click();
  // Each jump ends one of auth-js's waits; the third passes the 30 s after which it gives up and remembers that.
  for (const waitMs of [1000, 1000, 30_000]) {
    const before = refreshes.length;
    await page.clock.fastForward(waitMs);
    await expect.poll(() => refreshes.length).toBeGreaterThan(before);
  }
  await expect(bar(page)).toContainText('Stopping');
  await page.context().setOffline(false);
  await expect.poll(() => seenBy(bram, pair_id)).toBe('not_shared');
});

test('Stop everything waits in the same queue', async ({ server, newDevice }) => {
  const { anna, bram, pair_id } = await couple(server);
  const page = await newDevice(at(10, 20));
  const watches = await countWatches(page);
  await openAs(page, anna, '/safety');
  await expect.poll(() => watches.open).toBe(1);
  await cutOff(page);
  await button(page, 'Stop everything').click();
  await expect.poll(() => watches.open).toBe(0);
  await page.reload();
  await expect(page.getByText('may still see your last position')).toBeVisible();
  await reconnect(page);
  await expect(bar(page)).toHaveText('Nobody can see you');
  expect(await seenBy(bram, pair_id)).toBe('not_shared');
});

test('the sender signs out only once its pause is confirmed', async ({ server, newDevice }) => {
  const { anna, bram } = await couple(server);
  const page = await newDevice(at(10, 20));
  const watches = await countWatches(page);
  await openAs(page, anna);
  await expect.poll(() => watches.open).toBe(1);
  await cutOff(page);
  await button(page, 'Sign out').click();
  await expect(page.getByRole('alert')).toContainText('You are still signed in');
  await expect.poll(() => watches.open).toBe(0);
  await reconnect(page);
  await button(page, 'Sign out').click();
  await expect(button(page, 'Create account')).toBeVisible();
  expect((await bram.call('get_overview')).pairs[0].share).toMatchObject({ live: false, paused_by_partner: true });
});
