import { distanceM, type Fix } from '../../lib/geo.ts';

/** Nearer than this, a direction is only sensor noise. */
const BESIDE_M = 5;
/** Circles can overlap because they are wide. Beyond this, "very close" would promise too much. */
const VERY_CLOSE_M = 200;
const WALK_M_PER_MIN = 80;
const LONGEST_WALK_M = 10_000;

export interface Way {
  kind: 'veryClose' | 'within' | 'apart';
  /** For `within`, the furthest apart that the two can be. */
  distance_m: number;
}

/** What two fixes can honestly say about the way between them. */
export function wayBetween(from: Fix, to: Fix): Way {
  const metres = distanceM(from, to);
  const doubtM = (from.accuracy_m ?? 0) + (to.accuracy_m ?? 0);
  if (metres > Math.max(doubtM, BESIDE_M)) return { kind: 'apart', distance_m: metres };
  if (metres + doubtM <= VERY_CLOSE_M) return { kind: 'veryClose', distance_m: metres };
  return { kind: 'within', distance_m: metres + doubtM };
}

/** A rough time on foot, or null when few would walk it. */
export function walkS(metres: number): number | null {
  if (metres > LONGEST_WALK_M) return null;
  const minutes = metres / WALK_M_PER_MIN;
  return 60 * (minutes > 15 ? Math.round(minutes / 5) * 5 : Math.max(1, Math.round(minutes)));
}
