// The rarer things that stand in the way of encryption, each with its way on, on a small phone.
import { createECDH } from 'node:crypto';
import { expect } from '@playwright/test';
import { type Person, signInAgain } from '../support/people.ts';
import { test } from './fixtures.ts';
import { couple, openAs, seenBy } from './scenes.ts';
import { expectShown, sealedCouple } from './sealed-scene.ts';
import { at, bar, button, findPrompt, goBack, marker, moveTo, sharingWithBram } from './steps.ts';

const SMALL = { viewport: { width: 360, height: 640 }, seals: true };
const MAX_DEVICES = 10;

const offerKey = (device: Person, pair_id: string) =>
  device.call('offer_key', { pair_id, public_key: createECDH('prime256v1').generateKeys().toString('base64url') });

test('a forged position is not shown, and another device of mine waits for a tap', async ({ server, newDevice }) => {
  const [anna, bram] = [
    await newDevice({ ...SMALL, ...at(10, 20) }),
    await newDevice({ ...at(10.01, 20), seals: true }),
  ];
  const { account, path } = await sealedCouple(server, anna, bram);
  await expectShown(anna, { lat: 10.01, lon: 20 });
  await anna.route('**/rpc/read_positions', async (route) => {
    const json = await (await route.fetch()).json();
    for (const { sealed } of json.positions) if (sealed) sealed.data = 'A'.repeat(sealed.data.length);
    await route.fulfill({ json });
  });
  await moveTo(bram, 10.011, 20);
  await expect(anna.getByRole('main')).toContainText('A position of Bram could not be verified');
  await expect(marker(anna, 'Bram')).toBeHidden();
  await anna.getByRole('link', { name: 'Safety code' }).click();
  await expect(anna.getByText('Safety code with Bram')).toBeVisible();
  await anna.unrouteAll({ behavior: 'wait' });
  await anna.goto(path);
  await expectShown(anna, { lat: 10.011, lon: 20 });

  await offerKey(await signInAgain(server, account), path.split('/').at(-1)!);
  await goBack(anna);
  await findPrompt(anna, 'Another device is signed in as you');
  await button(anna, 'It is mine').click();
  await expect(anna.getByText('Another device is signed in as you')).toBeHidden();
});

test('one device too many gets its key once another is signed out', async ({ server, newDevice }) => {
  const { anna, bram, pair_id } = await couple(server);
  await offerKey(bram, pair_id);
  const others = [];
  while (others.length < MAX_DEVICES) others.push(await signInAgain(server, anna));
  for (const other of others) await offerKey(other, pair_id);
  const page = await newDevice({ ...SMALL, ...at(10, 20) });
  await openAs(page, anna, '/encryption');
  await button(page, 'Turn on encryption').click();
  await expect(page.getByRole('main')).toContainText('You use too many devices with Bram');
  await goBack(page);
  await findPrompt(page, 'You use too many devices with Bram');
  await anna.call('end_sign_in', { sign_in_id: others[0]!.signInId });
  await button(page, 'Try again').click();
  await expect(bar(page)).toContainText('Bram can see you');
  await expect(page.getByText('You use too many devices')).toBeHidden();
});

test('without the cryptography nothing is sent, until encryption is turned off', async ({ server, newDevice }) => {
  const page = await newDevice({ ...SMALL, ...at(10, 20) });
  await page.route('**/assets/sealer-*.js', (route) => route.abort());
  const { bram, pair_id } = await sharingWithBram(server, page);
  await expect(page.getByRole('main')).toContainText('Encryption does not work on this page');
  await expect(bar(page)).toContainText('No position goes to Bram now');
  await page.getByRole('link', { name: 'Other options' }).click();
  await expect(button(page, 'Turn off for everyone')).toBeVisible();
  await expect(page.getByRole('main')).not.toContainText('from this device are encrypted');
  expect(await seenBy(bram, pair_id)).toBeNull();
  await button(page, 'Turn off for everyone').click();
  await expect.poll(() => seenBy(bram, pair_id)).toMatchObject({ lat: 10 });
});
