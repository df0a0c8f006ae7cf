import { repeat } from '../repeat.ts';
import { type Database, query } from './database.ts';

const UPKEEP_INTERVAL_MS = 60_000;

export async function runUpkeep({ pool, embedded }: Pick<Database, 'pool' | 'embedded'>): Promise<void> {
  await query(pool, 'select private.sweep()');
  if (!embedded) return;
  // PGlite has no background workers. An erased row stays in its table's file until that is rewritten.
  await query(pool, 'vacuum full private.positions, private.meeting_points');
  await query(pool, 'checkpoint');
}

/** Returns the function that stops it. */
export function startUpkeep(database: Database): () => Promise<void> {
  return repeat('Upkeep', UPKEEP_INTERVAL_MS, () => runUpkeep(database));
}
