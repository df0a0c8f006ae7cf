// Looks at partners. Each is logged before a position is read, and closed as soon as nobody here sees it.
import { backoffMs } from '../lib/backoff.ts';
import { hasKey, isTemporary } from './api-error.ts';
import type { Reply } from './calls.ts';
import type { Request } from './connection.ts';
import { haltOf, type Nos } from './nos.ts';
import type { LiveOverview } from './overview.ts';
import type { Ports, Unsubscribe } from './ports.ts';
import type { ServerClock } from './server-clock.ts';
import { iSeePartner } from './who-sees.ts';

const RENEW_MS = 30_000;
/** How long a position stays on show without the server confirming that it may. */
const CONFIRMED_FOR_MS = 60_000;

export interface Look {
  /** The only place where a partner's position is kept. */
  reading: Reply<'read_position'> | null;
  /** The reading was dropped because the server has not confirmed it for too long. */
  isUnconfirmed: boolean;
  /** Whether the server answers, so that my bad signal is not blamed on the partner. */
  isReached: boolean;
}

export interface Looks {
  /** By pair, for the looks that are open. The same object until something changes. */
  state: () => Partial<Record<string, Look>>;
  /** Looks whenever that is allowed and the app is on screen, until the result is called. */
  want: (pairId: string) => Unsubscribe;
  /** Opens and closes looks to match the overview and the no's. */
  update: () => void;
  /** Reads one pair again, or all. */
  reread: (pairId?: string) => void;
}

interface Needs {
  request: Request;
  serverClock: ServerClock;
  overview: LiveOverview;
  nos: Nos;
  isShown: () => boolean;
  onChange: () => void;
}

interface Watch {
  read: () => void;
  /** Settles when the look's last request has. */
  end: (isStillShared: boolean) => Promise<void>;
}

const OPENING: Look = { reading: null, isUnconfirmed: false, isReached: true };

/** One request at a time, also across looks at the same person, so that none can overtake another. */
function watch(
  { clock }: Ports,
  { request, serverClock, overview }: Needs,
  { pairId, after, report }: { pairId: string; after?: Promise<void>; report: (change: Partial<Look>) => void },
): Watch {
  const args = { pair_id: pairId };
  let queue = after ?? Promise.resolve();
  let isQueued = false;
  let mayBeOpen = false;
  let isEnded = false;
  let renewAtMs = 0;
  let failures = 0;
  let cancelRead: Unsubscribe | undefined;
  let cancelDoubt: Unsubscribe | undefined;

  /** Returns how long to wait when no ping comes. */
  async function readOnce(): Promise<number> {
    try {
      if (serverClock.nowMs() >= renewAtMs) {
        mayBeOpen = true;
        await request('open_look', args);
        renewAtMs = serverClock.nowMs() + RENEW_MS;
      }
      if (isEnded) return 0;
      const setClock = serverClock.measure();
      const reading = await request('read_position', args);
      if (isEnded) return 0;
      setClock(reading.server_time);
      report({ ...OPENING, reading });
      cancelDoubt?.();
      cancelDoubt = clock.after(CONFIRMED_FOR_MS, () => report({ reading: null, isUnconfirmed: true }));
      failures = 0;
      return Math.min(RENEW_MS, renewAtMs - serverClock.nowMs());
    } catch (error) {
      renewAtMs = 0;
      if (isEnded) return 0;
      // Another of my tabs or devices has closed the look that we share.
      if (hasKey(error, 'look_required') && failures++ === 0) return 0;
      report(isTemporary(error) ? { isReached: false } : OPENING);
      if (!isTemporary(error)) void overview.refresh();
      return backoffMs(failures++);
    }
  }

  function read(): void {
    if (isQueued) return;
    isQueued = true;
    queue = queue.then(async () => {
      isQueued = false;
      cancelRead?.();
      const waitMs = isEnded ? 0 : await readOnce();
      if (!isEnded) cancelRead = clock.after(waitMs, read);
    });
  }

  read();
  return {
    read,
    async end(isStillShared) {
      isEnded = true;
      cancelRead?.();
      cancelDoubt?.();
      await queue;
      // If this is lost, the look ends by itself within a minute.
      if (mayBeOpen && isStillShared) await request('close_look', args).catch(() => {});
    },
  };
}

export function createLooks(ports: Ports, needs: Needs): Looks {
  const { serverClock, overview, nos, isShown, onChange } = needs;
  const wanted = new Set<{ pairId: string }>();
  const watches = new Map<string, Watch>();
  const closings = new Map<string, Promise<void>>();
  let state: Partial<Record<string, Look>> = {};

  function isShared(pairId: string): boolean {
    const pair = overview.current()?.pairs.find(({ id }) => id === pairId);
    if (!pair?.share || !iSeePartner(pair)) return false;
    return !haltOf(nos.pending(), pair) && pair.share.ends_at > serverClock.nowMs();
  }

  function update(): void {
    const open = new Set([...wanted].map(({ pairId }) => pairId).filter((pairId) => isShown() && isShared(pairId)));
    for (const [pairId, { end }] of watches) {
      if (open.has(pairId)) continue;
      watches.delete(pairId);
      closings.set(pairId, end(isShared(pairId)));
      state = Object.fromEntries(Object.entries(state).filter(([id]) => id !== pairId));
    }
    for (const pairId of open) {
      if (watches.has(pairId)) continue;
      const report = (change: Partial<Look>): void => {
        state = { ...state, [pairId]: { ...OPENING, ...state[pairId], ...change } };
        onChange();
      };
      state = { ...state, [pairId]: OPENING };
      watches.set(pairId, watch(ports, needs, { pairId, after: closings.get(pairId), report }));
    }
  }

  return {
    state: () => state,
    want(pairId) {
      const wish = { pairId };
      wanted.add(wish);
      onChange();
      return () => {
        wanted.delete(wish);
        onChange();
      };
    },
    update,
    reread(pairId) {
      for (const [id, { read }] of watches) if (pairId === undefined || id === pairId) read();
    },
  };
}
