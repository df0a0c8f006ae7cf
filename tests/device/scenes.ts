import { afterAll, afterEach, expect } from 'vitest';
import type { Snapshot } from '../../web/src/device/device.ts';
import { connect, GHENT, LEUVEN, type PairArgument } from '../db/helpers/scenes.ts';
import { type BrowserOptions, createDevices, type Tab } from '../support/device.ts';
import { type Person, seenBy, signUp } from '../support/people.ts';
import { startTestServer } from '../support/server.ts';

export const TERMS = { duration_s: 3600, direction: 'both' } as const;
export const MINUTE_MS = 60_000;

/** One server for the file that calls this, and new people and devices for each of its tests. */
export async function setUpDevices() {
  const server = await startTestServer();
  const devices = createDevices(server);
  afterEach(async () => {
    devices.close();
    await server.resetClock();
  });
  afterAll(() => server.close());

  const person = (name: string) => signUp(server, name);

  /** Anna and Bram share. `phone` is Anna's sender, and Bram acts through the API. */
  async function couple({ side = 'inviter', terms = {}, browser = {} as BrowserOptions } = {}) {
    const [anna, bram] = [await person('Anna'), await person('Bram')];
    const pair = await (side === 'inviter' ? connect(anna, bram, terms) : connect(bram, anna, terms));
    return { anna, bram, pair, pairId: pair.pair_id as string, phone: await open(anna, browser) };
  }

  /** For someone who has a pair. It waits for the pings, so that no later change is found by luck. */
  async function open(who: Person, browser?: BrowserOptions) {
    const tab = await devices.open(who, browser);
    await expect.poll(() => tab.network.sent('get_overview').length).toBeGreaterThan(1);
    await tab.device.refresh();
    return tab;
  }

  /** Anna shares with this many others, who are in Leuven and act through the API. */
  async function family(size: number, browser?: BrowserOptions) {
    const anna = await person('Anna');
    const others = [];
    for (let index = 0; index < size; index += 1) {
      const other = await person(`Relative ${index}`);
      const pair = await connect(anna, other);
      await other.call('publish_position', LEUVEN);
      others.push({ ...other, pair, pairId: pair.pair_id as string });
    }
    return { anna, others, pairIds: others.map(({ pairId }) => pairId), phone: await open(anna, browser) };
  }

  return { server, devices, person, couple, family, open };
}

export const pairIn = ({ overview }: Snapshot, pairId: string) => overview?.pairs.find(({ id }) => id === pairId);
export const positionIn = ({ looks }: Snapshot, pairId: string) => looks[pairId]?.reading?.position;
export const confirmed = (tab: Tab) => tab.until(({ nos }) => nos.length === 0);

/** The sensor reads this place until the viewer gets it from the server. */
export async function expectSent(tab: Tab, viewer: Person, { pair_id }: PairArgument, place = GHENT) {
  await expect
    .poll(() => {
      tab.sensor.give(place);
      return seenBy(viewer, pair_id);
    })
    .toMatchObject(place);
}

/** What leaves the device for one new reading, after any wait that its pace could ask for. */
export async function publishedFor(tab: Tab, place: typeof GHENT, options?: { ageMs: number }) {
  const before = tab.network.sent('publish_position').length;
  tab.sensor.give(place, options);
  tab.clock.fastForward(1000);
  // Requests leave in order, so a fix has left by the time that this one is answered.
  await tab.device.refresh();
  return tab.network
    .sent('publish_position')
    .slice(before)
    .map(({ args }) => args);
}
