import { useEffect, useState } from 'react';
import { useIsOffline } from '../../api/connection.ts';
import type { Pair, Position } from '../../api/schemas.ts';
import { useServerNowMs } from '../../api/server-clock.ts';
import { useStops } from '../../api/stop/use-stops.ts';
import { usePageVisible } from '../../lib/use-page-visible.ts';
import { iSeePartner } from '../../lib/who-sees.ts';
import { ageS, freshness, isConfirmed } from './freshness.ts';
import { type Reading, startLook } from './look.ts';
import { useIdle } from './use-idle.ts';

export interface SeenPosition extends Position {
  age_s: number;
  freshness: ReturnType<typeof freshness>;
}

export interface Look {
  state: 'off' | 'idle' | 'opening' | 'unconfirmed' | 'open';
  position: SeenPosition | null;
  /** This device gets no answer from the server. */
  isCutOff: boolean;
  keepLooking: () => void;
}

/** Looks at the partner, which they see and both logs record, while this component is on a visible screen. */
export function useLook(pair: Pair): Look {
  const isVisible = usePageVisible();
  const isStopping = useStops().pendingFor(pair) !== null;
  const [isIdle, keepLooking] = useIdle();
  const nowMs = useServerNowMs();
  // The only place where a partner's position is kept.
  const [reading, setReading] = useState<Reading | null>(null);
  const [isReached, setIsReached] = useState(true);
  const isOffline = useIsOffline();
  const mayLook = iSeePartner(pair) && isVisible && !isStopping;
  const isLooking = mayLook && !isIdle;

  useEffect(() => {
    if (!isLooking) return undefined;
    const stop = startLook(pair.id, setReading, setIsReached);
    return () => {
      stop();
      setReading(null);
      setIsReached(true);
    };
  }, [isLooking, pair.id]);

  const hidden = { position: null, isCutOff: isLooking && (isOffline || !isReached), keepLooking };
  if (!isLooking) return { ...hidden, state: mayLook ? 'idle' : 'off' };
  if (!reading) return { ...hidden, state: 'opening' };
  if (!isConfirmed(reading.server_time, nowMs)) return { ...hidden, state: 'unconfirmed' };
  if (!reading.position) return { ...hidden, state: 'open' };

  const age = ageS(reading.position.taken_at, nowMs);
  const position = {
    ...reading.position,
    age_s: age,
    freshness: freshness(age, reading.position.precision === 'approximate'),
  };
  return { ...hidden, state: 'open', position };
}
