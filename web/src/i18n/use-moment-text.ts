import { useFormatter } from 'use-intl';

/** A date with its time of day. */
export function useMomentText(): (timeMs: number) => string {
  const format = useFormatter();
  return (timeMs) => format.dateTime(timeMs, { dateStyle: 'medium', timeStyle: 'short' });
}

/** A time of day, with its date unless that is today. */
export function useNearMomentText(): (timeMs: number, nowMs: number) => string {
  const format = useFormatter();
  return (timeMs, nowMs) => {
    const isToday = new Date(timeMs).toDateString() === new Date(nowMs).toDateString();
    const time = format.dateTime(timeMs, { timeStyle: 'short' });
    return isToday ? time : `${format.dateTime(timeMs, { day: 'numeric', month: 'short' })}, ${time}`;
  };
}
