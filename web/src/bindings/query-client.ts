import { QueryClient } from '@tanstack/react-query';
import { isTemporary } from '../device/api-error.ts';
import type { Device } from '../device/device.ts';
import { backoffMs } from '../lib/backoff.ts';

/** The cache for what single screens read, such as a log. The device says when it is out of date. */
export function createQueryClient(device: Device): QueryClient {
  const queries = new QueryClient({
    defaultOptions: {
      queries: {
        networkMode: 'always',
        retry: (failures, error) => failures < 2 && isTemporary(error),
        retryDelay: backoffMs,
        refetchOnWindowFocus: false,
        refetchOnReconnect: false,
      },
      // By default a mutation made offline waits for the network, and a yes must never be queued.
      mutations: { networkMode: 'always' },
    },
  });

  device.onNews(() => {
    // Invalidating would reuse a first load that is under way, whose reply may predate the change.
    void queries
      .cancelQueries({ predicate: (query) => query.state.data === undefined })
      .then(() => queries.invalidateQueries());
  });

  let personId = device.snapshot().signIn?.personId;
  device.subscribe(() => {
    const next = device.snapshot().signIn?.personId;
    // Nothing of one person may stay in memory for the next.
    if (personId !== undefined && next !== personId) queries.clear();
    personId = next;
  });
  return queries;
}
