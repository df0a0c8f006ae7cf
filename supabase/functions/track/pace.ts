/** Enough for the queue that an app sends after five minutes without signal. */
const BURST = 300;
const REFILL_MS = 1000;
const MAX_KEYS = 10_000;

/** Says whether a key may post now: once a second on average, and in a burst after a silence. */
export function createPace(): (key: string, nowMs: number) => boolean {
  // When each key's allowance is full again, in order of last use.
  const fullAtMs = new Map<string, number>();
  return (key, nowMs) => {
    const next = Math.max(fullAtMs.get(key) ?? 0, nowMs) + REFILL_MS;
    if (next - nowMs > BURST * REFILL_MS) return false;
    fullAtMs.delete(key);
    fullAtMs.set(key, next);
    if (fullAtMs.size > MAX_KEYS) fullAtMs.delete(fullAtMs.keys().next().value ?? key);
    return true;
  };
}
