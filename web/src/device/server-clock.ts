import type { Clock } from './ports.ts';

/** Far more than any real clock runs fast or slow. */
const MAX_DRIFT = 0.001;
const SET_BACK_MS = 2000;

interface Moment {
  wallMs: number;
  steadyMs: number;
}

/** The server's time, whatever this device's clock says. */
export interface ServerClock {
  /** Call it as a request starts, and its result with the time in the reply. */
  measure: () => (serverMs: number) => void;
  /** The best guess, for showing. */
  nowMs: () => number;
  /** It is certainly no earlier than this. A yes carries it, so that a late one cannot undo a no. */
  earliestMs: () => number | null;
  /** It is no later than this; null in doubt. A no carries it, so that a late one spares a newer yes. */
  latestMs: () => number | null;
}

export function createServerClock(clock: Clock): ServerClock {
  // The server read its clock at some moment between `asked` and `answered`.
  let known: { serverMs: number; asked: Moment; answered: Moment } | undefined;

  const moment = (): Moment => ({ wallMs: clock.wallMs(), steadyMs: clock.steadyMs() });
  const since = (then: Moment): Moment => ({
    wallMs: clock.wallMs() - then.wallMs,
    steadyMs: clock.steadyMs() - then.steadyMs,
  });
  // The steady clock stands still while a phone sleeps, and the wall clock can be set back.
  const longest = ({ wallMs, steadyMs }: Moment): number => Math.max(wallMs, steadyMs);

  return {
    measure() {
      const asked = moment();
      return (serverMs) => {
        if (!known || asked.steadyMs >= known.asked.steadyMs) known = { serverMs, asked, answered: moment() };
      };
    },
    nowMs: () => (known ? known.serverMs + longest(since(known.answered)) : clock.wallMs()),
    earliestMs: () => (known ? Math.floor(known.serverMs + since(known.answered).steadyMs * (1 - MAX_DRIFT)) : null),
    latestMs() {
      if (!known) return null;
      const passed = since(known.asked);
      // With the wall clock set back, nothing tells how long the device has slept.
      if (passed.wallMs < passed.steadyMs - SET_BACK_MS) return null;
      // One more, because the server's microseconds were cut off.
      return Math.ceil(known.serverMs + longest(passed) * (1 + MAX_DRIFT)) + 1;
    },
  };
}

/** The date of a no whose time is in doubt, so that it spares nothing. Without any date, a No takes no yes back. */
export const END_OF_TIME_MS = Date.UTC(9999, 0);

/** A time as the `tapped_at` of a call. */
export function tappedAt(serverMs: number | null): string | null {
  return serverMs === null ? null : new Date(serverMs).toISOString();
}
