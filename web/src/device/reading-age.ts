import type { Clock } from './ports.ts';

/** Some browsers count from another year, or in another unit. */
const ABSURD_AGE_MS = 365 * 24 * 3_600_000;
const SUSPECT_AGE_MS = 10_000;
const SAME_LAG_MS = 2000;

/** Tells how old each reading of a sensor is. Browsers answer with cached ones, whatever they are asked. */
export function createReadingAge(clock: Clock): (timestampMs: number) => number {
  let previous: { timestampMs: number; lagMs: number } | undefined;

  return (timestampMs) => {
    const lagMs = clock.wallMs() - timestampMs;
    // Readings that keep pace with the clock are live. They are dated by satellite, and the clock is what is off.
    const keepsPace =
      previous !== undefined && timestampMs > previous.timestampMs && Math.abs(lagMs - previous.lagMs) < SAME_LAG_MS;
    previous = { timestampMs, lagMs };
    if (keepsPace && lagMs > SUSPECT_AGE_MS) return 0;
    return lagMs > 0 && lagMs < ABSURD_AGE_MS ? lagMs : 0;
  };
}
