import { useFormatter } from 'use-intl';

/** A date with its time of day. */
export function useMomentText(): (timeMs: number) => string {
  const format = useFormatter();
  return (timeMs) => format.dateTime(timeMs, { dateStyle: 'medium', timeStyle: 'short' });
}
