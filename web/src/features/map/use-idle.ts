import { useEffect, useState } from 'react';

const IDLE_AFTER_MS = 15 * 60_000;

/** Becomes true after a long time without a touch or a key, and stays so until the returned function is called. */
export function useIdle(): [isIdle: boolean, wake: () => void] {
  const [isIdle, setIsIdle] = useState(false);

  useEffect(() => {
    if (isIdle) return undefined;
    const ended = new AbortController();
    let timer: ReturnType<typeof setTimeout> | undefined;
    const restart = (): void => {
      clearTimeout(timer);
      // A hidden page looks at nobody, and whoever comes back to it wants the map.
      if (!document.hidden) timer = setTimeout(() => setIsIdle(true), IDLE_AFTER_MS);
    };
    for (const type of ['pointerdown', 'keydown', 'wheel', 'visibilitychange']) {
      document.addEventListener(type, restart, {
        signal: ended.signal,
        capture: true,
        passive: true,
      });
    }
    restart();
    return () => {
      clearTimeout(timer);
      ended.abort();
    };
  }, [isIdle]);

  return [isIdle, () => setIsIdle(false)];
}
