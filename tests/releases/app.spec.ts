import { readFileSync } from 'node:fs';
import { expect, type Page } from '@playwright/test';
import { packagePath } from '../../supabase/local/package-paths.ts';
import { at, moveTo } from '../browser/steps.ts';
import { seenBy, signUp } from '../support/people.ts';
import { inRelease } from './build-release.ts';
import { test } from './fixtures.ts';
import { bar, button, createAccount, sayYes, shareWith } from './released-steps.ts';

/** Tells the builds apart by the hash in the name of their script. */
async function expectBuild(page: Page, indexFile: string) {
  const [, script] = /type="module"[^>]* src="([^"]+)"/.exec(readFileSync(indexFile, 'utf8'))!;
  await expect(page.locator(`script[src="${script}"]`)).toBeAttached();
}

const expectReleasedApp = (page: Page) => expectBuild(page, inRelease('web/dist/index.html'));
const expectTodaysApp = (page: Page) => expectBuild(page, packagePath('web/dist/index.html'));

test('the released app pairs, sends, looks and stops against today’s server', async ({ newDevice }) => {
  const [anna, bram] = [await newDevice(at(51.05, 3.72)), await newDevice(at(51.052, 3.72))];
  await anna.goto('/');
  await expectReleasedApp(anna);
  await createAccount(anna, 'Anna');
  await anna.getByRole('link', { name: 'Invite someone' }).click();
  await button(anna, 'Make invitation').click();
  await bram.goto(await anna.getByRole('textbox', { name: 'Invitation link' }).inputValue());
  await createAccount(bram, 'Bram');
  await sayYes(bram);
  await sayYes(anna);

  await expect(anna.getByText('222 m north of you')).toBeVisible();
  await expect(bram.getByText('222 m south of you')).toBeVisible();
  await expect(bar(anna)).toContainText('Bram is looking now');
  await moveTo(bram, 51.05227, 3.72);
  await expect(anna.getByText('252 m north of you')).toBeVisible();

  await button(bram, 'Stop sharing with Anna').click();
  for (const page of [anna, bram]) {
    await expect(bar(page)).toHaveText('Nobody can see you');
    await expect(page.getByRole('figure', { name: /^Position of/ })).toHaveCount(0);
  }
  await anna.getByRole('link', { name: 'Log' }).click();
  for (const line of ['Bram looked at where you were.', 'You looked at where Bram was.', 'Bram stopped sharing.'])
    await expect(anna.getByRole('region', { name: 'Log' })).toContainText(line);
});

for (const [tap, call] of [
  ['Stop sharing with Bram', 'stop_share'],
  ['Pause', 'pause_share'],
] as const) {
  test(`today’s app delivers a ${call} that the released app could not`, async ({ release, newDevice }) => {
    const bram = await signUp(release, 'Bram');
    const before = await newDevice({ ...at(10, 20), baseURL: release.url });
    const pair_id = await shareWith(before, bram);
    await expect.poll(() => seenBy(bram, pair_id)).toMatchObject({ lat: 10 });
    await expect(button(before, tap)).toBeVisible();
    await release.stop();
    await button(before, tap).click();
    await expect(bar(before)).toContainText('Bram may still see your last position');
    const browser = before.context();
    await before.close();

    await release.update();
    expect(await seenBy(bram, pair_id)).toMatchObject({ lat: 10 });
    const calls: string[] = [];
    browser.on('request', (request) => calls.push(...(/(?<=\/rpc\/)\w+$/.exec(request.url()) ?? [])));
    const after = await browser.newPage();
    await after.goto(`/people/${pair_id}`);
    await expectTodaysApp(after);
    await expect.poll(() => seenBy(bram, pair_id)).toBe('not_shared');
    await expect.poll(() => after.evaluate(() => Object.keys(localStorage).join())).not.toContain('samen.pending.');
    await expect.poll(() => calls).toContain('get_overview');
    expect(calls).toContain(call);
    expect(calls).not.toContain('publish_position');
  });
}

test('an installed app keeps sending through the update of its server, and then its own', async ({
  release,
  newDevice,
}) => {
  const bram = await signUp(release, 'Bram');
  const page = await newDevice({ ...at(10, 20), baseURL: release.url, serviceWorkers: 'allow' });
  const pair_id = await shareWith(page, bram);
  await expect.poll(() => seenBy(bram, pair_id)).toMatchObject({ lat: 10 });
  await page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));

  const takenAtMs = async () => Date.parse((await seenBy(bram, pair_id))?.taken_at);
  async function expectSendingTo(lat: number) {
    // This page's first fix has to arrive first: the server dates a slow one later, and drops the next as older.
    const loadedAtMs = await page.evaluate(() => performance.timeOrigin);
    await expect.poll(takenAtMs).toBeGreaterThan(loadedAtMs);
    await moveTo(page, lat, 20);
    await expect.poll(() => seenBy(bram, pair_id)).toMatchObject({ lat });
  }

  await release.update();
  await page.reload();
  await expectReleasedApp(page);
  await expectSendingTo(10.01);

  await button(page, 'Update').click();
  await expectTodaysApp(page);
  await expectSendingTo(10.02);
});
