import { useSyncExternalStore } from 'react';
import { allPendingStops, onStopChange, type PendingStop } from './pending.ts';

/** What the server has yet to confirm: for one person, or for anyone when it is not known who is here. */
export function usePendingStops(personId?: string): PendingStop[] {
  const stops = useSyncExternalStore(onStopChange, allPendingStops);
  return stops.filter((stop) => personId === undefined || stop.personId === personId);
}
