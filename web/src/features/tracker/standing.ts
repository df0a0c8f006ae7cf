const WARNING_MS = 5 * 86_400_000;

interface Tracker {
  expires_at: number;
  counts: boolean;
}

export function endsSoon(tracker: Tracker, nowMs: number): boolean {
  return tracker.expires_at - nowMs <= WARNING_MS;
}

/** `idle`: nothing locates me, so there is no sender yet. `outranked`: something does, and the tracker has no part. */
export function standing(tracker: Tracker, sender: string | null, isLocated: boolean): 'counts' | 'idle' | 'outranked' {
  if (tracker.counts) return 'counts';
  return sender === null && !isLocated ? 'idle' : 'outranked';
}
