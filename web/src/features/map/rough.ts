import { MILE_M } from './lengths.ts';

const AGE_STEP_S = 5 * 60;

export function roughAgeS(ageS: number): number {
  return Math.round(ageS / AGE_STEP_S) * AGE_STEP_S;
}

/** The distance to an area, in steps about as wide as one. Null when it is too near for a distance or a direction. */
export function roughDistanceM(toCentreM: number, radiusM: number, isMiles: boolean): number | null {
  if (toCentreM < 3 * radiusM) return null;
  const stepM = isMiles ? 3 * MILE_M : 5000;
  return Math.round(toCentreM / stepM) * stepM || null;
}
