import * as z from 'zod/mini';
import { storedKeys } from '../../lib/storage.ts';
import { createListeners } from '../../lib/listeners.ts';

const KEY_PREFIX = 'samen.pending.';

const pendingStop = z.object({
  id: z.string(),
  personId: z.string(),
  kind: z.enum(['stop', 'pause', 'everything']),
  /** Null for `everything`. */
  pairId: z.nullable(z.string()),
});
const tabMessage = z.object({ stop: pendingStop, isConfirmed: z.boolean() });

/** A stop or a pause that the server has yet to confirm. */
export type PendingStop = z.infer<typeof pendingStop>;
export type StopChange = z.infer<typeof tabMessage>;

function keyOf({ personId, id }: PendingStop): string {
  // One key each, so that two tabs never overwrite each other's list.
  return `${KEY_PREFIX}${personId}.${id}`;
}

function readStored(key: string): PendingStop[] {
  try {
    return [pendingStop.parse(JSON.parse(localStorage.getItem(key) ?? ''))];
  } catch {
    return [];
  }
}

export function isPendingStopKey(key: string): boolean {
  return key.startsWith(KEY_PREFIX);
}

/** Whether this stop would survive a reload. */
export function isStored(stop: PendingStop): boolean {
  return readStored(keyOf(stop)).length > 0;
}

function openChannel(): BroadcastChannel | undefined {
  try {
    return new BroadcastChannel('samen.pending');
  } catch {
    // Some browsers refuse a channel along with storage. Their tabs then share no sign-in either.
    return undefined;
  }
}

// Not the storage event: the other tabs must halt even when storage is blocked or full.
const otherTabs = openChannel();
const listeners = createListeners<[change: StopChange]>();
let pending = storedKeys().filter(isPendingStopKey).flatMap(readStored);

function apply(change: StopChange): void {
  const { stop, isConfirmed } = change;
  pending = [...pending.filter(({ id }) => id !== stop.id), ...(isConfirmed ? [] : [stop])];
  listeners.tell(change);
}

otherTabs?.addEventListener('message', ({ data }) => {
  const change = tabMessage.safeParse(data);
  if (change.success) apply(change.data);
});

/** Records that a stop was asked for, or confirmed: here, in every other tab, and for after a reload. */
export function recordStop(change: StopChange): void {
  try {
    if (change.isConfirmed) localStorage.removeItem(keyOf(change.stop));
    else localStorage.setItem(keyOf(change.stop), JSON.stringify(change.stop));
  } catch {
    // It still holds for as long as a tab is open.
  }
  otherTabs?.postMessage(change);
  apply(change);
}

/** Of everyone who has used this browser. The same array until something changes. */
export function allPendingStops(): PendingStop[] {
  return pending;
}

export function pendingStopsOf(personId: string): PendingStop[] {
  return pending.filter((stop) => stop.personId === personId);
}

export const onStopChange = listeners.add;
