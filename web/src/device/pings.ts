import type { RealtimeChannel, RealtimeClient } from '@supabase/realtime-js';
import * as z from 'zod/mini';
import { backoffMs } from '../lib/backoff.ts';
import type { Backend } from './connection.ts';
import type { Ports, Unsubscribe } from './ports.ts';

const movedMessage = z.object({ payload: z.object({ pair_id: z.string() }) });

/** A ping holds no state: it only says that asking again is worthwhile. */
interface Handlers {
  onChanged: () => void;
  onMoved: (pairId: string) => void;
}

export interface Pings {
  /** Joins this person's channel, unless that is done or under way, and keeps it joined. */
  join: (backend: Backend) => void;
  close: () => void;
}

/** Pings are lost while the channel is down, so each join counts as `changed`. */
export function createPings({ transport, clock }: Ports, personId: string, { onChanged, onMoved }: Handlers): Pings {
  let realtime: RealtimeClient | undefined;
  let channel: RealtimeChannel | undefined;
  let cancelRejoin: Unsubscribe | undefined;
  let failures = 0;
  let isClosed = false;

  function leave(): void {
    const left = channel;
    channel = undefined;
    cancelRejoin?.();
    if (left) void realtime?.removeChannel(left);
  }

  function rejoinLater(backend: Backend): void {
    leave();
    if (!isClosed) cancelRejoin = clock.after(backoffMs(failures++), () => join(backend));
  }

  async function subscribe(backend: Backend): Promise<void> {
    // Loaded on demand, to keep it out of a newcomer's first load.
    const { RealtimeClient } = await import('@supabase/realtime-js');
    const { url, config, auth } = backend;
    realtime ??= new RealtimeClient(`${url.replace(/^http/, 'ws')}/realtime/v1`, {
      params: { apikey: config.supabaseKey },
      transport: transport.webSocket,
      accessToken: () => auth.token(),
    });
    await realtime.setAuth();
    if (channel || isClosed) return;
    const joining = realtime.channel(`user:${personId}`, { config: { private: true } });
    channel = joining;
    joining
      .on('broadcast', { event: 'changed' }, onChanged)
      .on('broadcast', { event: 'moved' }, (message) => {
        const moved = movedMessage.safeParse(message);
        if (moved.success) onMoved(moved.data.payload.pair_id);
      })
      .subscribe((status: string) => {
        if (channel !== joining) return;
        // realtime-js does not rejoin a closed channel, which is what an expired token leaves.
        if (status !== 'SUBSCRIBED') return rejoinLater(backend);
        failures = 0;
        onChanged();
      });
  }

  function join(backend: Backend): void {
    if (!channel && !isClosed) subscribe(backend).catch(() => rejoinLater(backend));
  }

  return {
    join,
    close() {
      isClosed = true;
      leave();
      void realtime?.disconnect();
    },
  };
}
