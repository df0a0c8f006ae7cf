import { isStored } from '../../api/pending-stops.ts';
import { usePendingStops } from '../../api/use-pending-stops.ts';

/** False while a stop lives in this page's memory only, where a reload would lose it. */
export function useCanReload(): boolean {
  return usePendingStops().every(isStored);
}
