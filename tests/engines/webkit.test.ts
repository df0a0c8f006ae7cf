import { expect, onTestFinished, test } from 'vitest';
import { GHENT } from '../db/helpers/scenes.ts';
import { createDevices } from '../support/device.ts';
import { signUp } from '../support/people.ts';
import { openWebKit, PATIENCE } from './browsers.ts';
import { startRecordingServer } from './stage.ts';
import { bar, button, expectFollowed, expectGone, expectInView, expectText, fill, marker } from './steps.ts';
import { PHONE, photograph, t, tap, tellScreenOnFailure } from './steps.ts';

const north = (steps: number) => ({ ...GHENT, lat: GHENT.lat + steps / 1000 });

test('in WebKit a guest says yes, opens sealed positions, also after a reload, and stops', async () => {
  const server = await startRecordingServer();
  const devices = createDevices(server);
  onTestFinished(devices.close);
  const bram = await openWebKit();
  tellScreenOnFailure(bram, 'Bram');
  const anna = await devices.signIn(await signUp(server, 'Anna'), { seals: true });
  const { code } = await anna.device.change('create_invitation', { duration_s: 3600, direction: 'both' });

  await bram.goto(`${server.url}/invite#${code}`);
  await bram.resize(PHONE);
  await fill(bram, t('account.name'), 'Bram');
  await photograph(bram, 'webkit-question');
  await tap(bram, button(t('consent.yes')));
  await expectInView(bram, button(t('consent.withdraw')));
  await photograph(bram, 'webkit-waiting');
  const pair = await anna.until(({ overview }) => overview?.pairs.find(({ proposal }) => proposal));
  await anna.device.accept(pair.id, pair.proposal!, 'exact');

  const watch = (steps: number) => expectFollowed((place) => anna.sensor.give(place), bram, north(steps));
  for (const steps of [0, 1]) await watch(steps);
  await expectInView(bram, marker('Anna'));
  await photograph(bram, 'webkit-map');
  await bram.reload();
  await watch(2);

  await tap(bram, `${bar}//button`);
  await expectText(bram, bar, t('exposure.nobody'));
  await expectGone(bram, marker('Anna'));
  await anna.until(({ overview }) => overview?.pairs.every(({ share }) => !share));
  await expect.poll(server.countPositions, PATIENCE).toBe(0);
  await photograph(bram, 'webkit-stopped');

  await server.expectOnlyEnvelopes({ senders: 1 });
}, 600_000);
