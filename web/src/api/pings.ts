import { REALTIME_SUBSCRIBE_STATES, type RealtimeChannel } from '@supabase/supabase-js';
import * as z from 'zod/mini';
import { backoffMs } from '../lib/backoff.ts';
import { backend } from './backend.ts';

/** A ping holds no state: it only says that asking again is worthwhile. */
type Ping = { kind: 'changed' } | { kind: 'moved'; pairId: string };

const movedMessage = z.object({ payload: z.object({ pair_id: z.string() }) });
const listeners = new Set<(ping: Ping) => void>();

export function onPing(listener: (ping: Ping) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function emit(ping: Ping): void {
  for (const listener of listeners) listener(ping);
}

function emitChanged(): void {
  emit({ kind: 'changed' });
}

function emitMoved(message: unknown): void {
  const moved = movedMessage.safeParse(message);
  if (moved.success) emit({ kind: 'moved', pairId: moved.data.payload.pair_id });
}

/**
 * Keeps this person's channel joined until the returned function is called.
 * Pings get lost, so every join, return to the page and return of the network counts as `changed`.
 */
export function receivePings(personId: string): () => void {
  const { supabase } = backend();
  const ended = new AbortController();
  let channel: RealtimeChannel | undefined;
  let rejoinTimer: ReturnType<typeof setTimeout> | undefined;
  let failures = 0;

  function leave(): void {
    const left = channel;
    channel = undefined;
    clearTimeout(rejoinTimer);
    if (left) void supabase.removeChannel(left);
  }

  async function join(): Promise<void> {
    await supabase.realtime.setAuth();
    if (channel || ended.signal.aborted) return;
    const joining = supabase.channel(`user:${personId}`, { config: { private: true } });
    channel = joining;
    joining
      .on('broadcast', { event: 'changed' }, emitChanged)
      .on('broadcast', { event: 'moved' }, emitMoved)
      .subscribe((status) => {
        if (channel !== joining) return;
        if (status === REALTIME_SUBSCRIBE_STATES.SUBSCRIBED) {
          failures = 0;
          emitChanged();
          return;
        }
        // supabase-js does not rejoin a closed channel, which is what an expired token leaves.
        leave();
        rejoinTimer = setTimeout(() => void join(), backoffMs(failures++));
      });
  }

  function wake(): void {
    if (document.hidden) return;
    emitChanged();
    void join();
  }

  window.addEventListener('online', wake, { signal: ended.signal });
  document.addEventListener('visibilitychange', wake, { signal: ended.signal });
  void join();

  return () => {
    ended.abort();
    leave();
  };
}
