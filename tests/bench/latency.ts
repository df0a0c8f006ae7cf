import { setTimeout as sleep } from 'node:timers/promises';
import { call, listen } from './client.ts';
import { median, timesSooner } from './figures.ts';
import type { Backend, Couple } from './seed.ts';
import { type Site, startSite } from './site.ts';

const STEP_DEGREES = 1e-5;

/** Numbers each fix by its longitude, so that a reading says which fixes have been seen. */
export function walkOf(site: Site, { pair_id, sender, viewer }: Couple) {
  const sentAt: number[] = [];
  return {
    step() {
      const lon = sentAt.push(performance.now()) * STEP_DEGREES;
      return call(site, sender, 'publish_position', { lat: 50, lon });
    },
    /** Returns a function that reads once, and adds the delay of each newly seen fix to `delays_ms`. */
    reader(delays_ms: number[]) {
      let seen = 0;
      return async () => {
        const { position } = await call(site, viewer, 'read_position', { pair_id });
        const now = performance.now();
        for (; seen < Math.round((position?.lon ?? 0) / STEP_DEGREES); seen += 1) delays_ms.push(now - sentAt[seen]!);
      };
    },
  };
}

/** From the start of a publish to the end of the read that shows it, for a viewer with pings and one who polls. */
export async function measureDelays(site: Site, couple: Couple, fixes: number) {
  const [pinged_ms, polled_ms]: [number[], number[]] = [[], []];
  const walk = walkOf(site, couple);
  const [onPing, onPoll] = [walk.reader(pinged_ms), walk.reader(polled_ms)];
  await call(site, couple.viewer, 'open_look', { pair_id: couple.pair_id });
  const channel = await listen(site, couple.viewer, () => void onPing());
  const polling = setInterval(() => void onPoll(), 1000);
  for (let sent = 0; sent < fixes; sent += 1) await Promise.all([walk.step(), sleep(73)]);
  await sleep(1100);
  clearInterval(polling);
  channel.socket.close();
  return { pinged_ms, polled_ms };
}

/** A server that has just started runs unoptimised code. */
export async function warmUp(site: Site, { pair_id, sender, viewer }: Couple) {
  await call(site, viewer, 'open_look', { pair_id });
  for (let round = 0; round < 1000; round += 1) {
    await call(site, sender, 'publish_position', { lat: 50, lon: 4 });
    await call(site, viewer, 'read_position', { pair_id });
  }
}

export async function latency(backend: Backend) {
  await using site = await startSite(backend, { pairs: 2 });
  await warmUp(site, site.couples[0]!);
  const { pinged_ms, polled_ms } = await measureDelays(site, site.couples[1]!, 150);
  return [timesSooner('Publish to read, median', median(pinged_ms), median(polled_ms), 75)];
}
