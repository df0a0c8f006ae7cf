import { setImmediate as nextLoopPass } from 'node:timers/promises';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import { Hono } from 'hono';
import type { TryCode } from '../auth/invitation-check.ts';
import { bearerToken, type Caller, type VerifyToken } from '../auth/tokens.ts';
import { nodeSideOf } from '../http/node-side.ts';
import { readJson } from '../http/read-json.ts';
import type { CallAs } from './caller.ts';
import { rpcError } from './rpc-error.ts';

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The one part of PostgREST that Samen needs: calling a function as whoever holds the token. */
export function createRpcRoutes(callAs: CallAs, verifyToken: VerifyToken<Caller>, tryCode: TryCode): Hono {
  return new Hono().post('/:name', async (context) => {
    const { incoming, outgoing } = nodeSideOf(context);
    const args = await readJson(context);
    const caller = await verifyToken(bearerToken(incoming.headers.authorization));
    if (caller === 'expired') throw rpcError(401, 'PGRST303', 'JWT expired');
    const name = context.req.param('name');
    if (caller === 'invalid' && name !== 'peek_invitation') throw rpcError(401, 'PT401', 'signed_out');
    if (!isRecord(args)) throw rpcError(400, 'PGRST102', 'The body must be a JSON object');
    const result = await (caller === 'invalid'
      ? tryCode(context, () => callAs({ role: 'anon' }, name, args))
      : callAs(caller, name, args));
    // Replies that leave together wake their reader, such as a proxy, once and not for each.
    await nextLoopPass();
    outgoing.setHeader('content-type', 'application/json; charset=utf-8').end(result);
    return RESPONSE_ALREADY_SENT;
  });
}
