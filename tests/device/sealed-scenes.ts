import { expect } from 'vitest';
import type { Snapshot } from '../../web/src/device/device.ts';
import type { Precision, Terms } from '../../web/src/device/schemas.ts';
import { GHENT } from '../db/helpers/scenes.ts';
import type { Tab } from '../support/device.ts';
import { pairIn, positionIn, setUpDevices, TERMS } from './scenes.ts';

export const SEALS = { seals: true };

export const stateIn = ({ encryption }: Snapshot, pairId: string) => encryption.pairs[pairId];

export const untilProblem = (tab: Tab, pairId: string, problem: string | null) =>
  tab.until((snapshot) => stateIn(snapshot, pairId)?.problem === problem);

export const trustNew = (tab: Tab, pairId: string) =>
  tab.device.trustKeys(pairId, stateIn(tab.snapshot(), pairId)!.newKeys);

/** The sensor reads this place until the viewer's device shows it. */
export async function expectShown(sender: Tab, viewer: Tab, pairId: string, place = GHENT, shown: object = place) {
  await expect
    .poll(() => {
      sender.sensor.give(place);
      return positionIn(viewer.snapshot(), pairId);
    })
    .toMatchObject(shown);
}

/** What leaves the device for one new reading. It must send something, if only no envelopes. */
export async function envelopesFor(tab: Tab, place: typeof GHENT) {
  tab.network.clearSent();
  tab.device.retrySensor();
  await expect
    .poll(() => {
      tab.sensor.give(place);
      return tab.network.sent('publish_sealed');
    })
    .not.toHaveLength(0);
  expect(tab.network.sent('publish_position')).toEqual([]);
  return tab.network.sent('publish_sealed').flatMap(({ args }) => args.envelopes as { key_id: string }[]);
}

export async function setUpSealing() {
  const stage = await setUpDevices();
  const { devices, person } = stage;

  /** Two new sign-ins, with no tap but their yeses. `phone` is Anna's, and `viewer` is Bram's, which looks at her. */
  async function newcomers(terms: Terms = TERMS, precision: Precision = 'exact', prepare = (_phone: Tab) => {}) {
    const [anna, bram] = [await person('Anna'), await person('Bram')];
    const [phone, viewer] = [await devices.signIn(anna, SEALS), await devices.signIn(bram, SEALS)];
    prepare(phone);
    await phone.until(({ config, overview }) => config && overview);
    const { code } = await phone.device.change('create_invitation', terms);
    const preview = await viewer.device.call('preview_invitation', { code, or_used: true });
    const his = terms.direction === 'both' ? 'exact' : null;
    const pairId = await viewer.device.acceptInvitation(code, preview, his);
    await phone.device.refresh();
    await phone.device.accept(pairId, pairIn(phone.snapshot(), pairId)!.proposal!, precision);
    viewer.device.look(pairId);
    for (const tab of [phone, viewer])
      await tab.until(
        (snapshot) => stateIn(snapshot, pairId)?.safetyCode && stateIn(snapshot, pairId)?.problem === null,
      );
    return { anna, bram, phone, viewer, pairId };
  }

  return { ...stage, newcomers };
}
