import { useEffect, useState } from 'react';
import { useDevice, useSnapshot, useTimed } from '../../bindings/use-device.ts';
import type { Position } from '../../device/schemas.ts';
import type { OwnFix } from '../../device/sending.ts';
import { ageS, freshness } from './freshness.ts';

const IDLE_AFTER_MS = 15 * 60_000;

/** Becomes true after a long time without a touch or a key, and stays so until the returned function is called. */
function useIdle(): [isIdle: boolean, wake: () => void] {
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

export interface Sight {
  state: 'off' | 'opening' | 'unconfirmed' | 'open';
  position: Position | null;
  isStale: boolean;
  /** When the partner's area will show, if it has to wait. */
  areaDueAtMs: number | null;
  /** This device gets no answer from the server. */
  isCutOff: boolean;
}

/** Looks at everyone on my map, which they see and the logs record, while this component is on a visible screen. */
export function useLooking(): { isIdle: boolean; keepLooking: () => void } {
  const device = useDevice();
  const [isIdle, keepLooking] = useIdle();
  useEffect(() => (isIdle ? undefined : device.look()), [device, isIdle]);
  return { isIdle, keepLooking };
}

export function isStaleAt({ taken_at, precision }: Position, nowMs: number): boolean {
  return freshness(ageS(taken_at, nowMs), precision === 'approximate') === 'stale';
}

/** What an open look shows of one partner. It opens none. */
export function useSight(pairId: string): Sight {
  const look = useSnapshot(({ looks }) => looks[pairId]);
  const isOffline = useSnapshot((snapshot) => snapshot.isOffline);
  const position = look?.reading?.position ?? null;
  const isStale = useTimed((nowMs) => position !== null && isStaleAt(position, nowMs));

  function state(): Sight['state'] {
    if (!look) return 'off';
    if (look.isUnconfirmed) return 'unconfirmed';
    return look.reading ? 'open' : 'opening';
  }

  return {
    state: state(),
    position,
    isStale,
    areaDueAtMs: look?.reading?.area_due_at ?? null,
    isCutOff: look !== undefined && (isOffline || !look.isReached),
  };
}

/** My own dot ages like a partner's. A distance is measured only from `fresh`. */
export function useOwnFix(): { fix: OwnFix | null; fresh: OwnFix | null } {
  const { ownFix, problem } = useSnapshot(({ sending }) => sending);
  const isOld = useTimed((nowMs) => ownFix !== null && freshness(ageS(ownFix.taken_at, nowMs), false) === 'stale');
  return { fix: ownFix, fresh: isOld || problem === 'denied' || problem === 'unavailable' ? null : ownFix };
}
