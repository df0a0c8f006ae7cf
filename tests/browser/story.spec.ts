import { expect } from '@playwright/test';
import { test } from './fixtures.ts';
import { at, bar, button, countWatches, fillSignUp, marker, moveTo, sayYes } from './steps.ts';

for (const stopper of ['inviter', 'invited'] as const) {
  test(`two newcomers agree, see each other move, and the ${stopper} stops`, async ({ newDevice }) => {
    const anna = await newDevice({ ...at(51.05, 3.72), viewport: { width: 1280, height: 800 } });
    const bram = await newDevice(at(51.052, 3.72));
    const bramsWatches = await countWatches(bram);

    await anna.goto('/');
    await fillSignUp(anna, 'Anna');
    await anna.getByRole('link', { name: 'Invite someone' }).click();
    await anna.getByLabel('15 min').check();
    await button(anna, 'Make invitation').click();
    await expect(anna.getByRole('img', { name: 'QR code' })).toBeVisible();
    const link = await anna.getByRole('textbox', { name: 'Invitation link' }).inputValue();
    expect(link).toMatch(/\/invite#[0-9a-f]{32}$/);

    // One form and three taps, with a reload that must not lose the invitation.
    await bram.goto(link);
    await bram.reload();
    await fillSignUp(bram, 'Bram');
    await expect(bram.getByText('Anna would like you to see each other on a map for 15 min.')).toBeVisible();
    await sayYes(bram);
    await expect(bram.getByRole('list', { name: 'Connecting' })).toContainText('Not yet: Anna agreed');
    await expect(bar(bram)).toHaveText('Nobody can see you');
    expect(bramsWatches.started).toBe(0);

    await expect(anna.getByRole('heading', { name: 'A request from Bram' })).toBeVisible();
    await expect(anna.getByText(/^Match code \d{3} \d{3}$/)).toHaveText(
      await bram.getByText(/^Match code/).innerText(),
    );
    await sayYes(anna);

    await expect(anna.getByText('222 m north of you')).toBeVisible();
    await expect(bram.getByText('222 m south of you')).toBeVisible();
    await expect(marker(anna, 'Bram')).toBeInViewport();
    await expect(marker(bram, 'Anna')).toBeInViewport();
    await expect(bar(anna)).toContainText('Bram is looking now');
    await expect(bar(bram)).toContainText('Anna can see you');
    await expect(bram.getByRole('list', { name: 'Connecting' })).toBeHidden();

    await moveTo(bram, 51.05227, 3.72);
    await expect(anna.getByText('252 m north of you')).toBeVisible();
    await moveTo(anna, 51.05227, 3.726);
    await expect(bram.getByText('419 m east of you')).toBeVisible();

    if (stopper === 'inviter') await button(anna, 'Stop sharing with Bram').click();
    else await button(bram, 'Stop sharing with Anna').click();

    const logs = [];
    for (const [page, me, other] of [
      [anna, 'Anna', 'Bram'],
      [bram, 'Bram', 'Anna'],
    ] as const) {
      await expect(marker(page, other)).toBeHidden();
      await expect(bar(page)).toHaveText('Nobody can see you');
      await page.getByRole('link', { name: 'Log' }).click();
      const lines = page.getByRole('region', { name: 'Log' }).getByRole('listitem');
      await expect(lines).toHaveCount(6);
      const texts = await lines.allInnerTexts();
      logs.push(
        texts.map((text) =>
          text
            .split('\n')[0]!
            .replace('you were', `${me} was`)
            .replace(/^You and .*/, 'Connected.')
            .replace('You', me),
        ),
      );
    }
    expect(logs[0]).toEqual(logs[1]);
    expect(logs[0]!.toSorted()).toEqual(
      [
        'Connected.',
        'Bram proposed to share for 15 min.',
        'Anna agreed to share for 15 min.',
        'Anna looked at where Bram was.',
        'Bram looked at where Anna was.',
        `${stopper === 'inviter' ? 'Anna' : 'Bram'} stopped sharing.`,
      ].toSorted(),
    );
  });
}
