import { hasKey, isTemporary } from '../../api/api-error.ts';
import type { Reply } from '../../api/functions.ts';
import { onPing } from '../../api/pings.ts';
import { queryClient } from '../../api/query-client.ts';
import { rpc } from '../../api/rpc.ts';
import { serverNowMs, syncServerClock } from '../../api/server-clock.ts';
import { backoffMs } from '../../lib/backoff.ts';

const RENEW_MS = 30_000;

export type Reading = Reply<'read_position'>;

/**
 * Keeps a look open and reports each reading, until the returned function is called.
 * `onReach` tells whether the server answers, so that my bad signal is not blamed on the partner.
 * One request at a time, so that readings cannot arrive out of order.
 */
export function startLook(
  pairId: string,
  onReading: (reading: Reading | null) => void,
  onReach: (isReached: boolean) => void,
): () => void {
  let renewAtMs = 0;
  let failures = 0;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let isBusy = false;
  let isWantedAgain = false;
  let isStopped = false;

  /** Returns how long to wait when no ping comes. */
  async function readOnce(): Promise<number> {
    try {
      if (serverNowMs() >= renewAtMs) {
        await rpc('open_look', { pair_id: pairId });
        renewAtMs = serverNowMs() + RENEW_MS;
      }
      if (isStopped) return 0;
      const reading = await rpc('read_position', { pair_id: pairId });
      syncServerClock(reading.server_time);
      if (isStopped) return 0;
      onReading(reading);
      onReach(true);
      failures = 0;
      return Math.min(RENEW_MS, renewAtMs - serverNowMs());
    } catch (error) {
      renewAtMs = 0;
      if (!isStopped) onReach(!isTemporary(error));
      if (!isStopped && !isTemporary(error) && !hasKey(error, 'look_required')) {
        onReading(null);
        // The ping that led to this read has usually asked already.
        void queryClient.invalidateQueries({}, { cancelRefetch: false });
      }
      return backoffMs(failures++);
    }
  }

  async function read(): Promise<void> {
    isWantedAgain = isBusy;
    if (isBusy) return;
    isBusy = true;
    clearTimeout(timer);
    const waitMs = await readOnce();
    isBusy = false;
    if (!isStopped) timer = setTimeout(() => void read(), isWantedAgain ? 0 : waitMs);
  }

  const stopListening = onPing((ping) => {
    if (ping.kind === 'changed' || ping.pairId === pairId) void read();
  });
  void read();

  return () => {
    isStopped = true;
    clearTimeout(timer);
    stopListening();
  };
}
