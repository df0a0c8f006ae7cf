import { authError } from './auth-error.ts';

const WINDOW_MS = 5 * 60_000;

export interface Attempts {
  /** Counts one attempt, or throws a 429 when there were too many. */
  spend(key: string): void;
  refund(key: string): void;
}

/** At most `limit` attempts per key in any five minutes. */
export function createAttempts(limit: number): Attempts {
  // In order of last use, so that idle keys can be dropped from the front.
  const timesByKey = new Map<string, number[]>();
  return {
    spend(key) {
      const windowStart = performance.now() - WINDOW_MS;
      for (const [idleKey, times] of timesByKey) {
        if ((times.at(-1) ?? -Infinity) > windowStart) break;
        timesByKey.delete(idleKey);
      }
      const recent = (timesByKey.get(key) ?? []).filter((time) => time > windowStart);
      if (recent.length >= limit)
        throw authError(429, 'over_request_rate_limit', 'Too many attempts. Wait five minutes.');
      timesByKey.delete(key);
      timesByKey.set(key, [...recent, performance.now()]);
    },
    refund(key) {
      timesByKey.get(key)?.pop();
    },
  };
}
