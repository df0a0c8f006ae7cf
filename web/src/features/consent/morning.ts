import { LONGEST_PAUSE_S } from '../../device/consent.ts';

const MORNING_HOUR = 8;

/** The coming morning on this device's clock face, and how long a pause lasts until then. */
export function nextMorning(nowMs: number): { atMs: number; isToday: boolean; forS: number } {
  const morning = new Date(nowMs);
  morning.setHours(MORNING_HOUR, 0, 0, 0);
  const isToday = morning.getTime() > nowMs;
  if (!isToday) morning.setDate(morning.getDate() + 1);
  // A day with a clock change can be longer than any pause.
  const forS = Math.min(LONGEST_PAUSE_S, Math.ceil((morning.getTime() - nowMs) / 1000));
  return { atMs: nowMs + forS * 1000, isToday, forS };
}
