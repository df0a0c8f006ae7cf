interface Duration {
  unit: 'seconds' | 'minutes' | 'hours' | 'hoursMinutes' | 'days' | 'daysHours';
  count: number;
  /** The remainder, in the second unit. */
  rest: number;
}

/** A length of time in at most two units, rounded down and never negative. */
export function splitDuration(durationS: number): Duration {
  const seconds = Math.max(0, Math.floor(durationS));
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  if (minutes === 0) return { unit: 'seconds', count: seconds, rest: 0 };
  if (hours === 0) return { unit: 'minutes', count: minutes, rest: 0 };
  if (hours < 24) return { unit: minutes % 60 ? 'hoursMinutes' : 'hours', count: hours, rest: minutes % 60 };
  return {
    unit: hours % 24 ? 'daysHours' : 'days',
    count: Math.floor(hours / 24),
    rest: hours % 24,
  };
}

/** Time left in whole minutes, rounded up: no ticking seconds, and never "0 min" while it lasts. */
export function timeLeftS(endsAtMs: number, nowMs: number): number {
  return Math.max(1, Math.ceil((endsAtMs - nowMs) / 60_000)) * 60;
}
