import { useEffect } from 'react';
import { useDevice, useSnapshot, useTimed } from '../../bindings/use-device.ts';
import type { Pair, Position } from '../../device/schemas.ts';
import type { OwnFix } from '../../device/sending.ts';
import { ageS, freshness } from './freshness.ts';
import { useIdle } from './use-idle.ts';

export interface SeenPosition extends Position {
  freshness: ReturnType<typeof freshness>;
}

export interface Look {
  state: 'off' | 'idle' | 'opening' | 'unconfirmed' | 'open';
  position: SeenPosition | null;
  /** When the partner's area will show, if it has to wait. */
  areaDueAtMs: number | null;
  /** This device gets no answer from the server. */
  isCutOff: boolean;
  keepLooking: () => void;
}

/** Looks at the partner, which they see and both logs record, while this component is on a visible screen. */
export function useLook({ id }: Pair): Look {
  const device = useDevice();
  const [isIdle, keepLooking] = useIdle();
  useEffect(() => (isIdle ? undefined : device.look(id)), [device, id, isIdle]);

  const look = useSnapshot(({ looks }) => looks[id]);
  const isOffline = useSnapshot((snapshot) => snapshot.isOffline);
  const position = look?.reading?.position;
  const age = useTimed((nowMs) =>
    position ? freshness(ageS(position.taken_at, nowMs), position.precision === 'approximate') : null,
  );

  function state(): Look['state'] {
    if (!look) return isIdle ? 'idle' : 'off';
    if (look.isUnconfirmed) return 'unconfirmed';
    return look.reading ? 'open' : 'opening';
  }

  return {
    state: state(),
    position: position && age ? { ...position, freshness: age } : null,
    areaDueAtMs: look?.reading?.area_due_at ?? null,
    isCutOff: look !== undefined && (isOffline || !look.isReached),
    keepLooking,
  };
}

/** My own dot ages like a partner's. No distance is measured from one that `isStale`. */
export function useOwnFix(): { fix: OwnFix | null; isStale: boolean } {
  const { ownFix, problem } = useSnapshot(({ sending }) => sending);
  const isOld = useTimed((nowMs) => ownFix !== null && freshness(ageS(ownFix.taken_at, nowMs), false) === 'stale');
  return { fix: ownFix, isStale: isOld || problem === 'denied' || problem === 'unavailable' };
}
