import { backoffMs } from '../lib/backoff.ts';
import { distanceM, type Fix } from '../lib/geo.ts';

const WATCHED_INTERVAL_MS = 1000;
const IDLE_INTERVAL_MS = 30_000;
const MAX_WAIT_MS = 45_000;
const MIN_MOVE_M = 1;

/** Its times are by the steady clock. */
export interface Cadence {
  /** The newest fix that the server does not have. There is never a queue. */
  unsent: { fix: Fix; takenAtMs: number; arrivedAtMs: number } | null;
  lastSent: Fix | null;
  lastTryAtMs: number | null;
  /** Temporary failures in a row. */
  failures: number;
  watched: boolean;
}

function isNews(fix: Fix, lastSent: Fix): boolean {
  const isMuchSharper = (fix.accuracy_m ?? Infinity) < (lastSent.accuracy_m ?? Infinity) / 2;
  return isMuchSharper || distanceM(lastSent, fix) >= MIN_MOVE_M;
}

function intervalMs({ lastSent, failures, watched }: Cadence, fix: Fix): number {
  if (failures > 0) return backoffMs(failures);
  if (!lastSent || (watched && isNews(fix, lastSent))) return WATCHED_INTERVAL_MS;
  return IDLE_INTERVAL_MS;
}

/** How long until the unsent fix should go out: 0 for now, null when there is nothing worth sending. */
export function sendDelayMs(cadence: Cadence, nowMs: number): number | null {
  const { unsent, lastTryAtMs } = cadence;
  if (!unsent || nowMs - unsent.arrivedAtMs > MAX_WAIT_MS) return null;
  if (lastTryAtMs === null) return 0;
  return Math.max(0, lastTryAtMs + intervalMs(cadence, unsent.fix) - nowMs);
}
