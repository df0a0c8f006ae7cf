import type { Me } from '../../device/schemas.ts';

const DAY_MS = 86_400_000;
const WARNING_MS = 5 * DAY_MS;

export type Tracker = NonNullable<Me['tracker']>;

export function endsSoon(tracker: Tracker, nowMs: number): boolean {
  return tracker.expires_at - nowMs <= WARNING_MS;
}

export function recentAlarmAt({ last_alarm_at }: Tracker, nowMs: number): number | null {
  return last_alarm_at && nowMs - last_alarm_at < DAY_MS ? last_alarm_at : null;
}

/** Whether the latest post was dropped for a reason that its owner may have to put right. */
export function isFault(outcome: Tracker['last_outcome']): outcome is 'clock_ahead' | 'too_old' | 'no_position' {
  return outcome === 'clock_ahead' || outcome === 'too_old' || outcome === 'no_position';
}

/** `idle`: nothing locates me, so there is no sender yet. `outranked`: something does, and the tracker has no part. */
export function standing(tracker: Tracker, sender: string | null, isLocated: boolean): 'counts' | 'idle' | 'outranked' {
  if (tracker.counts) return 'counts';
  return sender === null && !isLocated ? 'idle' : 'outranked';
}
