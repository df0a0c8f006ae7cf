// What encryption costs, through real devices in this process.
import { setTimeout as sleep } from 'node:timers/promises';
import { pairIn, positionIn, TERMS } from '../device/scenes.ts';
import { createDevices, type Tab } from '../support/device.ts';
import { signUp } from '../support/people.ts';
import { type Figure, median, rounded, within } from './figures.ts';
import { warmUp } from './latency.ts';
import type { Backend } from './seed.ts';
import { type Site, startSite } from './site.ts';

const [WARM_UP_ROUNDS, ROUNDS] = [5, 20];
const MANY = 10;
const STRIDE_DEGREES = 1e-3;
/** A device sends at most one fix a second, so the audiences of a round together must take longer. */
const REST_MS = 280;

type Devices = ReturnType<typeof createDevices>;

/** Returns a function that gives the sender one fix, and times it until every viewer's device shows it. */
async function audienceOf(site: Site, devices: Devices, count: number, seals: boolean) {
  const newDevice = async (name: string) => devices.signIn(await signUp(site, name), { seals });
  const phone = await newDevice('Anna');
  const viewers: { tab: Tab; pairId: string }[] = [];
  for (let index = 0; index < count; index += 1) {
    const tab = await newDevice(`Viewer ${index}`);
    const { code } = await phone.device.change('create_invitation', TERMS);
    const pairId = await tab.device.acceptInvitation(code, TERMS, 'exact');
    await phone.device.refresh();
    await phone.device.accept(pairId, pairIn(phone.snapshot(), pairId)!.proposal!, 'exact');
    tab.device.look(pairId);
    await phone.until((snapshot) => pairIn(snapshot, pairId)?.share?.partner_is_looking);
    if (seals) await phone.until(({ encryption }) => encryption.pairs[pairId]?.problem === null);
    viewers.push({ tab, pairId });
  }
  let steps = 0;
  return async () => {
    const lon = 4 + (steps += 1) * STRIDE_DEGREES;
    phone.network.clearSent();
    const start = performance.now();
    phone.sensor.give({ lat: 50, lon });
    const isThere = (shown = Infinity) => Math.abs(shown - lon) < STRIDE_DEGREES / 2;
    await Promise.all(viewers.map(({ tab, pairId }) => tab.until((now) => isThere(positionIn(now, pairId)?.lon))));
    const seen_ms = performance.now() - start;
    const sent = phone.network.sent(seals ? 'publish_sealed' : 'publish_position');
    if (sent.length === 0) throw new Error('The fix went in the wrong form.');
    return { seen_ms, bytes: sent.reduce((sum, { args }) => sum + JSON.stringify(args).length, 0) };
  };
}

export async function sealing(backend: Backend): Promise<Figure[]> {
  await using site = await startSite(backend, { pairs: 1 });
  await warmUp(site, site.couples[0]!);
  const devices = createDevices({ url: site.url, advanceClock: () => Promise.reject(new Error('Time is real here.')) });
  const runs = [];
  for (const count of [1, MANY]) {
    for (const seals of [true, false]) {
      runs.push({ step: await audienceOf(site, devices, count, seals), seen_ms: [] as number[], bytes: 0 });
    }
  }
  // In turns, so that all meet the same noise.
  for (let round = -WARM_UP_ROUNDS; round < ROUNDS; round += 1) {
    for (const run of runs) {
      await sleep(REST_MS);
      const { seen_ms, bytes } = await run.step();
      if (round >= 0) run.seen_ms.push(seen_ms);
      run.bytes = bytes;
    }
  }
  devices.close();
  const [sealed, readable, sealedMany, readableMany] = runs.map(({ seen_ms }) => median(seen_ms));
  const reported = { goal: '', isReached: true };
  const inBytes = (bytes: number) => `${rounded(bytes)} bytes`;
  return [
    within('Publish to seen, sealed against readable, median', sealed!, readable!, 1.5),
    { ...within(`The same until all of ${MANY} viewers see it`, sealedMany!, readableMany!, 1), ...reported },
    { ...within(`Sent for one fix to ${MANY} viewers`, runs[2]!.bytes, runs[3]!.bytes, 1, inBytes), ...reported },
  ];
}
