import { useTimed } from '../../bindings/use-device.ts';
import type { Position } from '../../device/schemas.ts';
import { useDurationText } from '../../i18n/use-duration-text.ts';
import { ageS } from './freshness.ts';
import { roughAgeS } from './rough.ts';
import { isStaleAt } from './use-look.ts';

const UNITS_S = [86_400, 3600, 60];

/** The age of a stale position in one unit, such as "12 min". Null while it is not stale. */
export function useAgeText(position: Position | null): string | null {
  const durationText = useDurationText();
  const seconds = useTimed((nowMs) => {
    if (!position || !isStaleAt(position, nowMs)) return null;
    const exactS = ageS(position.taken_at, nowMs);
    const knownS = position.precision === 'approximate' ? roughAgeS(exactS) : exactS;
    return knownS - (knownS % (UNITS_S.find((unitS) => knownS >= unitS) ?? 1));
  });
  return seconds === null ? null : durationText(seconds);
}
