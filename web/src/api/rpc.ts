import { ApiError } from './api-error.ts';
import { call, requirePersonId, TIMEOUT_MS } from './call.ts';
import type { Arguments, FunctionName, Reply } from './functions.ts';
import { onStopChange, type PendingStop, pendingStopsOf } from './stop/pending.ts';
import { deliverStops, sendNewStop } from './stop/delivery.ts';

const MAX_FIX_WAIT_MS = 5000;

const YESES = new Set<FunctionName>([
  'redeem_invitation',
  'propose_share',
  'accept_share',
  'resume_share',
  'become_sender',
]);

function isYes(name: FunctionName, args: object): boolean {
  return YESES.has(name) || (name === 'set_precision' && 'precision_level' in args && args.precision_level === 'exact');
}

/** A yes goes out now or never: it waits neither for a stop nor for the network to return. */
async function requireClearWay(): Promise<void> {
  const askedAtMs = Date.now();
  let hasMetStop = false;
  const stopListening = onStopChange(() => (hasMetStop = true));
  const personId = await requirePersonId().finally(stopListening);
  if (hasMetStop || pendingStopsOf(personId).length > 0) throw new ApiError('stop_pending', 409);
  if (Date.now() - askedAtMs > TIMEOUT_MS) throw new ApiError('unreachable', 0);
}

/** A stop can overtake a slow yes, which would then undo it. So such a stop is sent again afterwards. */
async function repeatingStops<T>(yes: Promise<T>): Promise<T> {
  const stops: PendingStop[] = [];
  const stopListening = onStopChange(({ stop, isConfirmed }) => {
    if (!isConfirmed) stops.push(stop);
  });
  try {
    return await yes;
  } finally {
    stopListening();
    for (const stop of stops) sendNewStop(stop);
  }
}

/** Calls a database function, after any pending stop, and checks its reply. Throws an `ApiError` when refused. */
export async function rpc<Name extends FunctionName>(name: Name, args: Arguments[Name]): Promise<Reply<Name>> {
  const askedAtMs = Date.now();
  if (isYes(name, args)) {
    await requireClearWay();
    return repeatingStops(call(name, args));
  }
  await deliverStops(await requirePersonId());
  // The fix's age was measured before the wait.
  if (name === 'publish_position' && Date.now() - askedAtMs > MAX_FIX_WAIT_MS) throw new ApiError('unreachable', 0);
  return call(name, args);
}
