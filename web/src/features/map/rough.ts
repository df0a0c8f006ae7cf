const AGE_STEP_S = 5 * 60;
const DISTANCE_STEP_KM = 5;

export function roughAgeS(ageS: number): number {
  return Math.round(ageS / AGE_STEP_S) * AGE_STEP_S;
}

/** The distance to an area, in steps about as wide as one. Null when it is too near for a distance or a direction. */
export function roughDistanceKm(toCentreM: number, radiusM: number): number | null {
  if (toCentreM < 3 * radiusM) return null;
  return Math.round(toCentreM / 1000 / DISTANCE_STEP_KM) * DISTANCE_STEP_KM;
}
