const BURST = 300;
/** Less than a round trip from a phone, so an app that sends its queue post by post hardly ever waits. */
const REFILL_MS = 25;
const MAX_WAIT_MS = 5000;
const MAX_KEYS = 10_000;

/**
 * Says how long a key's post must wait, or null when too many are waiting already.
 * Posts are slowed and never dropped: an app sends its queue oldest first, so the last one matters most.
 */
export function createPace(): (key: string, nowMs: number) => number | null {
  // When each key's allowance is full again, in order of last use.
  const fullAtMs = new Map<string, number>();
  return (key, nowMs) => {
    const next = Math.max(fullAtMs.get(key) ?? 0, nowMs) + REFILL_MS;
    const waitMs = Math.max(0, next - nowMs - BURST * REFILL_MS);
    if (waitMs > MAX_WAIT_MS) return null;
    fullAtMs.delete(key);
    fullAtMs.set(key, next);
    if (fullAtMs.size > MAX_KEYS) fullAtMs.delete(fullAtMs.keys().next().value ?? key);
    return waitMs;
  };
}
