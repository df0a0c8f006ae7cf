import { type InfiniteData, useInfiniteQuery, type UseInfiniteQueryResult } from '@tanstack/react-query';
import { useDevice } from '../../bindings/use-device.ts';
import type { Call } from '../../device/calls.ts';
import type { LogEvent, Pair } from '../../device/schemas.ts';

const OPEN_LOOK_REFETCH_MS = 30_000;
const EXPORT_PAGE_SIZE = 200;

/** A removed person's log needs no more than this. */
export type LoggedPair = Pick<Pair, 'id' | 'partner' | 'share'>;

export type EventPages = UseInfiniteQueryResult<InfiniteData<LogEvent[]>>;

/** A pair's log, or without a pair my account's: newest first, a page at a time, and kept current by pings. */
export function useEvents(pair: LoggedPair | null, pageSize: number): EventPages {
  const device = useDevice();
  const pairId = pair?.id ?? null;
  return useInfiniteQuery({
    queryKey: ['events', pairId, pageSize],
    queryFn: ({ pageParam }: { pageParam: number | null }) =>
      device.call('list_events', { pair_id: pairId, before_id: pageParam, max_count: pageSize }),
    initialPageParam: null,
    getNextPageParam: (page) => page[pageSize - 1]?.id,
    // A look grows longer without a ping.
    refetchInterval: pair?.share?.partner_is_looking ? OPEN_LOOK_REFETCH_MS : false,
  });
}

/** The whole log, oldest first. */
export async function fetchAllEvents(call: Call, pairId: string): Promise<LogEvent[]> {
  const events: LogEvent[] = [];
  let page: LogEvent[];
  do {
    page = await call('list_events', { pair_id: pairId, before_id: events.at(-1)?.id, max_count: EXPORT_PAGE_SIZE });
    events.push(...page);
  } while (page.length === EXPORT_PAGE_SIZE);
  return events.toReversed();
}
