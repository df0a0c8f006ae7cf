import { expect } from '@playwright/test';
import { startDemo } from '../../supabase/demo/start.ts';
import { test } from './fixtures.ts';
import { bar, button, expectUnseen, fillSignUp, marker, openInvite, sayYes, stop } from './steps.ts';

test('one person without a sensor can try the whole flow with the simulated partner', async ({ server, newDevice }) => {
  test.slow();
  const demo = await startDemo(server.settings, () => {});
  try {
    const page = await newDevice({ baseURL: demo.url, permissions: [] });
    await page.goto('/');
    await expect(page.getByText('Demo: Robin and your position are simulated.')).toBeVisible();
    await fillSignUp(page, 'Anna');
    await openInvite(page);
    await button(page, 'Make invitation').click();
    await expect(page.getByRole('heading', { name: 'A request from Robin (simulated)' })).toBeVisible();
    await sayYes(page);
    await expect(marker(page, 'Robin (simulated)')).toBeInViewport();
    await expect(bar(page)).toContainText('Robin (simulated) is looking now');
    await stop(page);
    await expectUnseen(page);

    await page.getByRole('link', { name: 'Let Robin invite you' }).click();
    await sayYes(page);
    await expect(marker(page, 'Robin (simulated)')).toBeVisible();
    await page.close();
  } finally {
    await demo.close();
  }
});

test('nothing of the demo is in a normal start', async ({ server }) => {
  expect(await (await fetch(server.url)).text()).not.toContain('demo');
  expect((await fetch(`${server.url}/demo/invitation`, { method: 'POST' })).status).toBe(404);
  expect(await server.sql(`select from auth.users where email like 'robin@%'`)).toEqual([]);
});
