import { Hono } from 'hono';
import type { Pool } from 'pg';
import { clientAddress } from '../http/client-address.ts';
import { createTurns } from '../http/turns.ts';
import { tooBusy } from '../rpc/rpc-error.ts';
import type { Settings } from '../settings.ts';
import { createAttempts } from './attempts.ts';
import { bodies, readBody } from './bodies.ts';
import { findFreeTicket } from './signups.ts';

/** Says whether a code would admit a new account, so that nobody fills in the form for a dead link. */
export function createInvitationCheck(settings: Settings, pool: Pool): Hono {
  const deadCodes = createAttempts(settings.authRateLimit);
  const inTurn = createTurns(1, { maxWaiting: 256, refusal: tooBusy });
  return new Hono().post('/', async (context) => {
    if (settings.signups !== 'invited') return context.json({ code: 'PT404', message: 'not_found' }, 404);
    const { code } = await readBody(context, bodies.invitationCheck);
    const address = clientAddress(context, settings.trustProxy);
    deadCodes.spend(address);
    const open = (await inTurn(address, () => findFreeTicket(settings, pool, code))) !== undefined;
    if (open) deadCodes.refund(address);
    return context.json({ open });
  });
}
