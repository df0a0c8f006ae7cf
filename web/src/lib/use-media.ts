import { useCallback, useSyncExternalStore } from 'react';

export const DARK = '(prefers-color-scheme: dark)';
/** Room for a side panel. The style sheets use the same width. */
export const WIDE = '(width >= 46rem)';
export const REDUCED_MOTION = '(prefers-reduced-motion: reduce)';

export function useMedia(query: string): boolean {
  const subscribe = useCallback(
    (listener: () => void) => {
      const list = matchMedia(query);
      list.addEventListener('change', listener);
      return () => list.removeEventListener('change', listener);
    },
    [query],
  );
  return useSyncExternalStore(subscribe, () => matchMedia(query).matches);
}
