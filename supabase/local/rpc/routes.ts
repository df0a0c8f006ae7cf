import { Hono } from 'hono';
import type { Pool } from 'pg';
import { bearerToken, type VerifyToken } from '../auth/tokens.ts';
import { query } from '../database/database.ts';
import { readJson } from '../http/read-json.ts';
import { createTurns } from '../http/turns.ts';
import { loadCatalogue } from './catalogue.ts';
import { fromDatabaseError, rpcError } from './rpc-error.ts';
import { callStatement } from './statement.ts';

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The one part of PostgREST that Samen needs: calling a function as the signed-in person. */
export async function createRpcRoutes(pool: Pool, verifyToken: VerifyToken): Promise<Hono> {
  const catalogue = await loadCatalogue(pool);
  const inTurn = createTurns(2);

  return new Hono().post('/:name', async (context) => {
    const claims = await verifyToken(bearerToken(context.req.header('authorization')));
    if (claims === 'expired') throw rpcError(401, 'PGRST303', 'JWT expired');
    if (claims === 'invalid') throw rpcError(401, 'PT401', 'signed_out');
    const fn = catalogue.get(context.req.param('name'));
    if (!fn) throw rpcError(404, 'PGRST202', 'Could not find the function');
    const args = await readJson(context);
    if (!isRecord(args)) throw rpcError(400, 'PGRST102', 'The body must be a JSON object');

    const statement = callStatement(fn, args, claims);
    try {
      const [row] = await inTurn(`${claims.sub} ${fn.name}`, () => query<{ result: string | null }>(pool, statement));
      return context.body(row?.result ?? 'null', 200, { 'content-type': 'application/json; charset=utf-8' });
    } catch (error) {
      throw fromDatabaseError(error);
    }
  });
}
