const JUST_NOW_S = 10;
/** An open page sends at least every 30 s, so this is two missed fixes and some slack. */
const STALE_S = 90;
/** Approximate positions are stored once in 5 minutes, with the time rounded down. */
const STALE_APPROXIMATE_S = 7 * 60;

export function ageS(takenAtMs: number, nowMs: number): number {
  return Math.max(0, (nowMs - takenAtMs) / 1000);
}

export function freshness(positionAgeS: number, isApproximate: boolean): 'fresh' | 'recent' | 'stale' {
  if (positionAgeS >= (isApproximate ? STALE_APPROXIMATE_S : STALE_S)) return 'stale';
  return positionAgeS < JUST_NOW_S ? 'fresh' : 'recent';
}
