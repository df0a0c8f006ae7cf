import type { Pool } from 'pg';
import type { Caller } from '../auth/tokens.ts';
import { query } from '../database/database.ts';
import { createTurns } from '../http/turns.ts';
import { loadCatalogue } from './catalogue.ts';
import { fromDatabaseError, rpcError, tooBusy } from './rpc-error.ts';
import { callStatement } from './statement.ts';

/** These take something back, so they wait their turn however long the line is. */
const NEVER_REFUSED = new Set([
  'stop_share',
  'stop_everything',
  'pause_share',
  'decline_share',
  'unpair',
  'cancel_invitation',
  'remove_tracker',
  'end_sign_in',
  'delete_account',
]);

/** Calls a database function in the caller's role. Resolves to its result as JSON text. */
export type CallAs = (caller: Caller, name: string, args: Record<string, unknown>) => Promise<string>;

export async function createCaller(pool: Pool): Promise<CallAs> {
  const catalogues = {
    authenticated: await loadCatalogue(pool, 'authenticated'),
    service_role: await loadCatalogue(pool, 'service_role'),
  };
  const boundedTurns = createTurns(2, { maxWaiting: 256, refusal: tooBusy });
  const patientTurns = createTurns(2);

  return async (caller, name, args) => {
    const fn = catalogues[caller.role].get(name);
    if (!fn) throw rpcError(404, 'PGRST202', 'Could not find the function');
    const statement = callStatement(fn, args, caller);
    const inTurn = NEVER_REFUSED.has(name) ? patientTurns : boundedTurns;
    // Per function, so that nobody's Stop waits behind their own positions.
    const lane = `${caller.role === 'authenticated' ? caller.sub : caller.role} ${name}`;
    try {
      const [row] = await inTurn(lane, () => query<{ result: string | null }>(pool, statement));
      return row?.result ?? 'null';
    } catch (error) {
      throw fromDatabaseError(error);
    }
  };
}
