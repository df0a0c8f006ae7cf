import { useTranslations } from 'use-intl';
import { splitDuration } from '../lib/duration.ts';

/** Writes seconds as "15 min", "1 hour" or "30 days". */
export function useDurationText(): (durationS: number) => string {
  const t = useTranslations('time');
  return (durationS) => {
    const { unit, count, rest } = splitDuration(durationS);
    return t(unit, { count, rest });
  };
}
