import { useState } from 'react';
import { concerns } from './overview-after.ts';
import { useOverview } from '../overview.ts';
import type { Pair } from '../schemas.ts';
import { requestStop } from './delivery.ts';
import { usePendingStops } from './use-pending-stops.ts';

interface Stops {
  stop: (pairId: string) => void;
  pause: (pairId: string) => void;
  /** What the server has yet to confirm for a pair. Sending and looking end without waiting for it. */
  pendingFor: (pair: Pair) => 'stop' | 'pause' | null;
  /** While true, no yes and no resume is possible. */
  isAnyPending: boolean;
}

/** Stop and pause, which hold from the tap on and are tried until the server has answered. */
export function useStops(): Stops {
  const { me } = useOverview();
  const pending = usePendingStops(me.id);
  return {
    stop: (pairId) => requestStop(me.id, 'stop', pairId),
    pause: (pairId) => requestStop(me.id, 'pause', pairId),
    pendingFor: (pair) => {
      const stops = pending.filter((stop) => concerns(stop, pair));
      if (stops.length === 0) return null;
      return stops.every(({ kind }) => kind === 'pause') ? 'pause' : 'stop';
    },
    isAnyPending: pending.length > 0,
  };
}

/** Ends all my shares, proposals, invitations and other sign-ins, trying until the server has answered. */
export function useStopEverything(personId: string): {
  stopEverything: () => void;
  isPending: boolean;
  isConfirmed: boolean;
} {
  const isPending = usePendingStops(personId).some(({ kind }) => kind === 'everything');
  const [wasPending, setWasPending] = useState(false);
  if (isPending && !wasPending) setWasPending(true);
  return {
    stopEverything: () => requestStop(personId, 'everything', null),
    isPending,
    isConfirmed: wasPending && !isPending,
  };
}
