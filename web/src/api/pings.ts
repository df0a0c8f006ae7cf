import type { RealtimeChannel, RealtimeClient } from '@supabase/realtime-js';
import * as z from 'zod/mini';
import { backoffMs } from '../lib/backoff.ts';
import { createListeners } from '../lib/listeners.ts';

/** A ping holds no state: it only says that asking again is worthwhile. */
type Ping = { kind: 'changed' } | { kind: 'moved'; pairId: string };

const movedMessage = z.object({ payload: z.object({ pair_id: z.string() }) });
const listeners = createListeners<[ping: Ping]>();

export const onPing = listeners.add;

function emitChanged(): void {
  listeners.tell({ kind: 'changed' });
}

function emitMoved(message: unknown): void {
  const moved = movedMessage.safeParse(message);
  if (moved.success) listeners.tell({ kind: 'moved', pairId: moved.data.payload.pair_id });
}

/** Calls `wake` on every return to the page and return of the network. */
function onWake(wake: () => void, signal: AbortSignal): void {
  const wakeIfVisible = (): void => {
    if (!document.hidden) wake();
  };
  window.addEventListener('online', wakeIfVisible, { signal });
  document.addEventListener('visibilitychange', wakeIfVisible, { signal });
}

/** Pings get lost, so until the returned function is called, each waking counts as `changed`. */
export function pingOnWake(): () => void {
  const ended = new AbortController();
  onWake(emitChanged, ended.signal);
  return () => ended.abort();
}

/** Keeps this person's channel joined until the returned function is called. Every join counts as `changed`. */
export function receivePings(personId: string): () => void {
  const ended = new AbortController();
  let realtime: RealtimeClient | undefined;
  let channel: RealtimeChannel | undefined;
  let rejoinTimer: ReturnType<typeof setTimeout> | undefined;
  let failures = 0;

  function leave(): void {
    const left = channel;
    channel = undefined;
    clearTimeout(rejoinTimer);
    if (left) void realtime?.removeChannel(left);
  }

  function rejoinLater(): void {
    leave();
    if (!ended.signal.aborted) rejoinTimer = setTimeout(join, backoffMs(failures++));
  }

  async function subscribe(): Promise<void> {
    realtime ??= (await import('./realtime.ts')).realtime;
    await realtime.setAuth();
    if (channel || ended.signal.aborted) return;
    const joining = realtime.channel(`user:${personId}`, { config: { private: true } });
    channel = joining;
    joining
      .on('broadcast', { event: 'changed' }, emitChanged)
      .on('broadcast', { event: 'moved' }, emitMoved)
      .subscribe((status: string) => {
        if (channel !== joining) return;
        // realtime-js does not rejoin a closed channel, which is what an expired token leaves.
        if (status !== 'SUBSCRIBED') return rejoinLater();
        failures = 0;
        emitChanged();
      });
  }

  function join(): void {
    subscribe().catch(rejoinLater);
  }

  onWake(join, ended.signal);
  join();

  return () => {
    ended.abort();
    leave();
  };
}
