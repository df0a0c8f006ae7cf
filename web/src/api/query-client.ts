import { QueryClient } from '@tanstack/react-query';
import { backoffMs } from '../lib/backoff.ts';
import { isTemporary } from './api-error.ts';

export const queryClient = new QueryClient({
  defaultOptions: {
    queries: {
      networkMode: 'always',
      retry: (failures, error) => failures < 2 && isTemporary(error),
      retryDelay: backoffMs,
      // Focus and reconnect arrive as a `changed` ping: see pings.ts.
      refetchOnWindowFocus: false,
      refetchOnReconnect: false,
    },
    // By default a mutation made offline waits for the network, and a yes must never be queued.
    mutations: { networkMode: 'always' },
  },
});

/** Asks the server again for everything on screen. */
export async function refetchState(): Promise<void> {
  // Invalidating would reuse a first load that is under way, whose reply may predate the change.
  await queryClient.cancelQueries({ predicate: (query) => query.state.data === undefined });
  await queryClient.invalidateQueries();
}
