import { call } from './client.ts';
import { median, within } from './figures.ts';
import { warmUp } from './latency.ts';
import type { Backend, Couple } from './seed.ts';
import { type Site, startSite } from './site.ts';

const SAMPLES = 300;

const CALLS: Record<string, (site: Site, couple: Couple) => Promise<unknown>> = {
  Overview: (site, { viewer }) => call(site, viewer, 'get_overview'),
  'Overview of a person with 5,000 ended pairs': (site) =>
    call(site, site.couples.at(-1)!.viewer, 'get_overview', { max_ended: 20 }),
  'Log page': (site, { viewer, pair_id }) => call(site, viewer, 'list_events', { pair_id }),
  Publish: (site, { sender }) => call(site, sender, 'publish_position', { lat: 50, lon: 4 }),
  Stop: (site, { sender, pair_id }) => call(site, sender, 'stop_share', { pair_id }),
};

export async function scale(backend: Backend) {
  await using large = await startSite(backend, { pairs: 5000, events: 1_000_000, endedPairsOfLast: 5000 });
  await using small = await startSite(backend, { pairs: 500, events: 100_000, endedPairsOfLast: 500 });
  for (const site of [large, small]) await warmUp(site, site.couples[SAMPLES]!);

  const figures = [];
  for (const [name, once] of Object.entries(CALLS)) {
    const times_ms: [number[], number[]] = [[], []];
    // In turns, so that both meet the same noise. Each call is for another pair, so none finds its rows cached by the last.
    for (let sample = 0; sample < SAMPLES; sample += 1) {
      for (const [index, site] of [large, small].entries()) {
        const start = performance.now();
        await once(site, site.couples[sample]!);
        times_ms[index]!.push(performance.now() - start);
      }
    }
    figures.push(within(`${name}, among 10,000 people, median`, median(times_ms[0]), median(times_ms[1]), 1.5));
  }
  return figures;
}
