import { useQuery } from '@tanstack/react-query';
import { createContext, use, useEffect, useMemo } from 'react';
import { lastPassedDeadlineMs, overviewAt, refetchIntervalMs } from '../lib/overview-timing.ts';
import { overviewAfter } from './stop/overview-after.ts';
import { onStopChange } from './stop/pending.ts';
import { onPing, pingOnWake, receivePings } from './pings.ts';
import { queryClient, refetchState } from './query-client.ts';
import { rpc } from './rpc.ts';
import type { Me, Overview } from './schemas.ts';
import { syncServerClock, useServerNowMs } from './server-clock.ts';
import { keepDeliveringStops } from './stop/delivery.ts';
import { usePendingStops } from './stop/use-pending-stops.ts';

interface MyOverview extends Overview {
  me: Me;
  /** A share may then have started or resumed unseen, so no screen may say that someone cannot see me. */
  isOutOfReach: boolean;
}

export const OverviewContext = createContext<MyOverview | null>(null);

/** Me, my pairs and my invitations, as they are now. For screens behind the sign-in. */
export function useOverview(): MyOverview {
  const overview = use(OverviewContext);
  if (!overview) throw new Error('useOverview() is used outside the signed-in screens.');
  return overview;
}

async function fetchOverview(): Promise<Overview> {
  const overview = await rpc('get_overview', {});
  syncServerClock(overview.server_time);
  return overview;
}

/** Keeps the overview current. Used once, to fill `OverviewContext`. */
export function useLiveOverview(
  personId: string,
  isOpeningInvitation: boolean,
): {
  overview: Overview | undefined;
  error: Error | null;
} {
  const { data, error, failureReason } = useQuery({
    queryKey: ['overview', personId],
    queryFn: fetchOverview,
    refetchInterval: ({ state }) => refetchIntervalMs(state.error ? undefined : state.data),
  });

  useEffect(() => keepDeliveringStops(personId), [personId]);
  // Renders this with whatever watches the stops, so that nothing sees a confirmed stop beside the old overview.
  usePendingStops(personId);
  useEffect(
    () =>
      onStopChange(({ stop, isConfirmed }) => {
        if (!isConfirmed) return;
        queryClient.setQueryData<Overview>(['overview', stop.personId], (old) => old && overviewAfter(stop, old));
        void refetchState();
      }),
    [],
  );

  // A newcomer has nobody to hear from yet, so the client for pings stays out of their first load.
  const wantsPings = !isOpeningInvitation || Boolean(data && data.pairs.length + data.invitations.length > 0);
  useEffect(() => (wantsPings ? receivePings(personId) : undefined), [personId, wantsPings]);
  useEffect(() => pingOnWake(), []);
  useEffect(
    () =>
      onPing((ping) => {
        if (ping.kind === 'changed') void refetchState();
      }),
    [],
  );

  // Nothing pings when time runs out, so the app keeps its own watch.
  const nowMs = useServerNowMs();
  const passedMs = data ? lastPassedDeadlineMs(data, nowMs) : 0;
  useEffect(() => {
    if (passedMs > 0) void refetchState();
  }, [passedMs]);

  const overview = useMemo(() => data && overviewAt(data, passedMs), [data, passedMs]);
  return { overview, error: error ?? failureReason };
}
