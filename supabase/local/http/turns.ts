type InTurn = <T>(key: string, work: () => Promise<T>) => Promise<T>;

interface Bound {
  maxWaiting: number;
  /** What is thrown at a job for which there is no room. */
  refusal: () => Error;
}

/**
 * Runs at most `width` jobs per key at a time, first come first served. A caller who floods
 * then waits behind their own requests, and not in front of somebody else's Stop.
 */
export function createTurns(width: number, bound?: Bound): InTurn {
  const lanes = new Map<string, { running: number; waiting: (() => void)[] }>();
  return async (key, work) => {
    const lane = lanes.get(key) ?? { running: 0, waiting: [] };
    lanes.set(key, lane);
    if (lane.running < width) lane.running += 1;
    else if (bound && lane.waiting.length >= bound.maxWaiting) throw bound.refusal();
    else await new Promise<void>((resolve) => lane.waiting.push(resolve));
    try {
      return await work();
    } finally {
      const next = lane.waiting.shift();
      // Through the event loop: the embedded database never yields to it, so no new request would be read.
      if (next) setImmediate(next);
      else if (--lane.running === 0) lanes.delete(key);
    }
  };
}
