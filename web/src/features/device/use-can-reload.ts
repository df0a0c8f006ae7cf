import { isStored } from '../../api/stop/pending.ts';
import { usePendingStops } from '../../api/stop/use-pending-stops.ts';

/** False while a stop lives in this page's memory only, where a reload would lose it. */
export function useCanReload(): boolean {
  return usePendingStops().every(isStored);
}
