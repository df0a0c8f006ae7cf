import { isTemporary } from '../../api/api-error.ts';
import type { Arguments, Reply } from '../../api/functions.ts';
import type { Fix } from '../../lib/geo.ts';
import { type Cadence, sendDelayMs } from './cadence.ts';

export interface Publisher {
  offer: (fix: Fix) => void;
  setWatched: (watched: boolean) => void;
  stop: () => void;
}

type Publish = (args: Arguments['publish_position']) => Promise<Reply<'publish_position'>>;

/** Sends the newest fix when the cadence says so, one request at a time. */
export function createPublisher(publish: Publish): Publisher {
  const cadence: Cadence = {
    unsent: null,
    lastSent: null,
    lastTryAtMs: null,
    failures: 0,
    watched: false,
  };
  let timer: ReturnType<typeof setTimeout> | undefined;
  let isBusy = false;
  let isStopped = false;

  function schedule(): void {
    clearTimeout(timer);
    if (isBusy || isStopped) return;
    const delayMs = sendDelayMs(cadence, performance.now());
    if (delayMs === 0 && cadence.unsent) void send(cadence.unsent);
    else if (delayMs !== null) timer = setTimeout(schedule, delayMs);
  }

  async function send(sending: NonNullable<Cadence['unsent']>): Promise<void> {
    isBusy = true;
    cadence.unsent = null;
    cadence.lastTryAtMs = performance.now();
    try {
      const reply = await publish({
        ...sending.fix,
        age_ms: Math.round(cadence.lastTryAtMs - sending.takenAtMs),
      });
      cadence.lastSent = sending.fix;
      cadence.watched = reply.watched;
      cadence.failures = 0;
    } catch (error) {
      // A refused fix is dropped: it would only be refused again, and hold up the next.
      cadence.failures = isTemporary(error) ? cadence.failures + 1 : 0;
      if (cadence.failures > 0) cadence.unsent ??= sending;
    }
    isBusy = false;
    schedule();
  }

  return {
    offer(fix: Fix): void {
      // The sensor gives no cached fixes, so arrival dates a fix without trusting any clock.
      cadence.unsent = { fix, takenAtMs: performance.now() };
      schedule();
    },
    setWatched(watched: boolean): void {
      cadence.watched = watched;
      schedule();
    },
    stop(): void {
      isStopped = true;
      clearTimeout(timer);
    },
  };
}
