import { ApiError, hasKey } from '../api-error.ts';
import { forgetFailedRefresh } from '../backend.ts';
import { call, requirePersonId } from '../call.ts';
import { onStopChange, type PendingStop, pendingStopsOf, recordStop } from './pending.ts';

const RETRY_MS = 3000;
/** Refusals which mean that there is nothing to end. After any other, the stop is still owed. */
const NOTHING_TO_END = ['not_found', 'invalid_argument', 'profile_required'];

const underWay = new Map<string, Promise<void>>();

async function deliver(stop: PendingStop): Promise<void> {
  // A stop cannot wait for that memory to fade.
  forgetFailedRefresh();
  if ((await requirePersonId()) !== stop.personId) throw new ApiError('signed_out', 401);
  // Another tab may have been quicker.
  if (!pendingStopsOf(stop.personId).some(({ id }) => id === stop.id)) return;
  try {
    if (stop.pairId === null) await call('stop_everything', {});
    else await call(stop.kind === 'pause' ? 'pause_share' : 'stop_share', { pair_id: stop.pairId });
  } catch (error) {
    if (!NOTHING_TO_END.some((key) => hasKey(error, key))) throw error;
  }
  recordStop({ stop, isConfirmed: true });
}

function deliverOnce(stop: PendingStop): Promise<void> {
  const delivery = underWay.get(stop.id) ?? deliver(stop).finally(() => underWay.delete(stop.id));
  underWay.set(stop.id, delivery);
  return delivery;
}

/** Returns when the server has confirmed all of this person's stops, and throws when it has not. */
export async function deliverStops(personId: string): Promise<void> {
  while (pendingStopsOf(personId).length > 0) await Promise.all(pendingStopsOf(personId).map(deliverOnce));
}

function tryDelivery(personId: string): void {
  // A failure needs no handling: the stop stays pending, which the screen shows.
  deliverStops(personId).catch(() => {});
}

/** Also when the same stop is under way already. */
export function sendNewStop(stop: Omit<PendingStop, 'id'>): void {
  // Not randomUUID(), which a page on plain HTTP lacks.
  const id = crypto.getRandomValues(new Uint32Array(2)).join('-');
  recordStop({ stop: { ...stop, id }, isConfirmed: false });
  tryDelivery(stop.personId);
}

/** Halts sending and looking in every tab at once, and then tells the server. */
export function requestStop(personId: string, kind: PendingStop['kind'], pairId: string | null): void {
  const isPending = pendingStopsOf(personId).some((stop) => stop.kind === kind && stop.pairId === pairId);
  if (isPending) tryDelivery(personId);
  else sendNewStop({ personId, kind, pairId });
}

/** Tries again whatever is pending, until the returned function is called. */
export function keepDeliveringStops(personId: string): () => void {
  const retry = (): void => tryDelivery(personId);
  let timer: ReturnType<typeof setInterval> | undefined;
  const schedule = (): void => {
    clearInterval(timer);
    if (pendingStopsOf(personId).length > 0) timer = setInterval(retry, RETRY_MS);
  };
  const stopListening = onStopChange(schedule);
  window.addEventListener('online', retry);
  schedule();
  retry();
  return () => {
    clearInterval(timer);
    stopListening();
    window.removeEventListener('online', retry);
  };
}
