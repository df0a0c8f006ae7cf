import type { PendingStop } from './pending.ts';
import type { Overview, Pair } from '../schemas.ts';

export function concerns(stop: PendingStop, pair: Pair): boolean {
  return stop.pairId === null || stop.pairId === pair.id;
}

function pairAfter(stop: PendingStop, pair: Pair): Pair {
  if (!concerns(stop, pair)) return pair;
  if (stop.kind !== 'pause') return { ...pair, share: null, proposal: null };
  return { ...pair, share: pair.share && { ...pair.share, live: false, paused_by_me: true } };
}

/** Bridges the time from a stop's confirmation to the next overview, in which the old one would restart the sensor. */
export function overviewAfter(stop: PendingStop, overview: Overview): Overview {
  return { ...overview, pairs: overview.pairs.map((pair) => pairAfter(stop, pair)) };
}
