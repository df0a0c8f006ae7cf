import type { Me, Pair } from '../../device/schemas.ts';

const DAY_MS = 86_400_000;
const KEY_MS = 30 * DAY_MS;
const WARNING_MS = 5 * DAY_MS;

export type Tracker = NonNullable<Me['tracker']>;

/** The dates by which I must confirm the lasting shares that locate me. A key never runs out before them. */
function keepDates(pairs: Pair[]): number[] {
  return pairs.flatMap(({ share }) => share?.keep_by ?? []);
}

export function followsLastingShare(pairs: Pair[]): boolean {
  return keepDates(pairs).length > 0;
}

/** When a key made now would end. Null without a lasting share: then it gets its 30 days. */
export function lastingKeyEnd(pairs: Pair[], nowMs: number): number | null {
  return followsLastingShare(pairs) ? Math.max(nowMs + KEY_MS, ...keepDates(pairs)) : null;
}

/** "Keep sharing" prolongs the key too, so beside a lasting share it needs a warning only if another outlives it. */
export function endsSoon(tracker: Tracker, pairs: Pair[], nowMs: number): boolean {
  if (tracker.expires_at - nowMs > WARNING_MS) return false;
  const isOutlived = pairs.some(({ share }) => share?.my_precision && share.ends_at > tracker.expires_at);
  return isOutlived || !followsLastingShare(pairs);
}

/**
 * Whether the linked key is still the one made here with this end. A key has no id, and a lasting share can both move
 * its end and give the next key the same one.
 */
export function isSameKey(tracker: Tracker, pairs: Pair[], madeWithEndMs: number): boolean {
  return tracker.this_device && (tracker.expires_at === madeWithEndMs || keepDates(pairs).includes(tracker.expires_at));
}

/** Whether renewing gains a day or more. It would shorten a key that a lasting share once prolonged. */
export function isWorthRenewing(tracker: Tracker, nowMs: number): boolean {
  return tracker.expires_at <= nowMs + KEY_MS - DAY_MS;
}

export function recentAlarmAt({ last_alarm_at }: Tracker, nowMs: number): number | null {
  return last_alarm_at && nowMs - last_alarm_at < DAY_MS ? last_alarm_at : null;
}

/** Whether the latest post was dropped for a reason that its owner may have to put right. */
export function isFault(outcome: Tracker['last_outcome']): outcome is 'clock_ahead' | 'too_old' | 'no_position' {
  return outcome === 'clock_ahead' || outcome === 'too_old' || outcome === 'no_position';
}

/** The app is set up rightly, whether or not anybody may see its position now. */
export function hasArrived(outcome: Tracker['last_outcome']): boolean {
  return outcome === 'stored' || outcome === 'not_shared';
}

/** `idle`: nothing locates me, so there is no sender yet. `outranked`: something does, and the tracker has no part. */
export function standing(tracker: Tracker, sender: string | null, isLocated: boolean): 'counts' | 'idle' | 'outranked' {
  if (tracker.counts) return 'counts';
  return sender === null && !isLocated ? 'idle' : 'outranked';
}
