// Looks at partners. Each is logged before a position is read, and closed as soon as nobody here sees it.
import { backoffMs } from '../lib/backoff.ts';
import { isTemporary } from './api-error.ts';
import type { Reply } from './calls.ts';
import { type Choices, isOnMyMap } from './choices.ts';
import type { Request } from './connection.ts';
import type { Encryption } from './encryption.ts';
import { haltOf, type Nos } from './nos.ts';
import type { LiveOverview } from './overview.ts';
import type { Ports, Unsubscribe } from './ports.ts';
import type { Pair } from './schemas.ts';
import type { ServerClock } from './server-clock.ts';
import { iSeePartner } from './who-sees.ts';

const RENEW_MS = 30_000;
/** How long a position stays on show without the server confirming that it may. */
const CONFIRMED_FOR_MS = 60_000;
/** The first move is read at once. Those within this time after it share one read, however many people move. */
const MOVES_GATHER_MS = 550;
/** A partner at rest still sends every 30 s. Only when that ping fails to come is their position asked for. */
const PING_OVERDUE_MS = 35_000;
/** A slow reply makes the server's clock seem behind, but by less than this. More means that it was set back. */
const SET_BACK_MS = 30_000;

export interface Reading extends Omit<Reply<'read_positions'>['positions'][number], 'sealed'> {
  /** How it came. `hidden` is readable from a partner who has sent sealed; `refused` is forged, moved or replayed. */
  form?: 'sealed' | 'readable' | 'hidden' | 'refused';
  /** It is dated by the two phones' clocks, because those make it older than the server's does. */
  isClockInDoubt?: boolean;
  /** How far the server's clock was ahead of this device's when a sealed position was dated. */
  serverLeadMs?: number;
}

export interface Look {
  /** The only place where a partner's position is kept. */
  reading: Reading | null;
  /** The reading was dropped because the server has not confirmed it for too long. */
  isUnconfirmed: boolean;
  /** Whether the server answers, so that my bad signal is not blamed on the partner. */
  isReached: boolean;
}

export interface Looks {
  /** By pair, for the looks that are open. The same object until something changes. */
  state: () => Partial<Record<string, Look>>;
  /** Looks at all on my map, or at one partner who is not hidden, whenever that is allowed and the app is on screen. */
  want: (pairId?: string) => Unsubscribe;
  /** Opens and closes looks to match the overview and the no's. */
  update: () => void;
  /** Reads a partner who has moved, or everyone. */
  reread: (pairId?: string) => void;
}

interface Needs {
  request: Request;
  serverClock: ServerClock;
  overview: LiveOverview;
  nos: Nos;
  choices: Choices;
  encryption: Encryption;
  isShown: () => boolean;
  onChange: () => void;
}

/** One look, from when it is wanted. A reply about an earlier look at the same person is not for this one. */
interface Watch {
  pairId: string;
  mayBeOpen: boolean;
  isDue: boolean;
  readingKey: string;
  cancelDoubt?: Unsubscribe;
  /** Set while pings keep the reading up to date, so that a renewal need not. */
  cancelOverdue?: Unsubscribe;
}

const OPENING: Look = { reading: null, isUnconfirmed: false, isReached: true };

export function createLooks({ clock }: Ports, needs: Needs): Looks {
  const { request, serverClock, overview, nos, choices, encryption, isShown, onChange } = needs;
  const wishes = new Set<{ pairId?: string }>();
  const watches = new Map<string, Watch>();
  let toClose: string[] = [];
  let state: Partial<Record<string, Look>> = {};
  // One round at a time, so that no closing can overtake an opening.
  let rounds = Promise.resolve();
  let isQueued = false;
  let isGathering = false;
  let hasMoves = false;
  let renewAtMs = 0;
  let failures = 0;
  let cancelNext: Unsubscribe | undefined;

  const isCurrent = (watch: Watch): boolean => watches.get(watch.pairId) === watch && isWanted(watch.pairId);

  /** Runs just before a request leaves, so that it names nobody who was hidden while it waited for a token. */
  function idsOf(some: Watch[]): { pair_ids: string[] } {
    return { pair_ids: some.filter(isCurrent).map(({ pairId }) => pairId) };
  }

  function report({ pairId }: Watch, change: Partial<Look>): void {
    state = { ...state, [pairId]: { ...OPENING, ...state[pairId], ...change } };
  }

  function confirm(watch: Watch, reading: Look['reading']): void {
    report(watch, { ...OPENING, reading });
    watch.cancelDoubt?.();
    watch.cancelDoubt = clock.after(CONFIRMED_FOR_MS, () => {
      report(watch, { reading: null, isUnconfirmed: true });
      onChange();
    });
  }

  /** Returns whether the server gave everyone who was asked for. */
  async function read(): Promise<boolean> {
    const isRenewal = serverClock.nowMs() >= renewAtMs || renewAtMs > serverClock.nowMs() + 2 * RENEW_MS;
    if (isRenewal) {
      const all = [...watches.values()];
      for (const watch of all) watch.isDue ||= !watch.cancelOverdue || failures > 0;
      renewAtMs = serverClock.nowMs() + RENEW_MS;
      const opened = await request('open_looks', () => {
        for (const watch of all.filter(isCurrent)) watch.mayBeOpen = true;
        return idsOf(all);
      });
      for (const watch of all) watch.isDue ||= !opened.pair_ids.includes(watch.pairId);
    }
    const due = [...watches.values()].filter(({ isDue, mayBeOpen }) => isDue && mayBeOpen);
    if (due.length === 0) return true;
    for (const watch of due) watch.isDue = false;
    const setClock = serverClock.measure();
    const { server_time, positions } = await request('read_positions', () => idsOf(due));
    setClock(server_time);
    const readings = await Promise.all(positions.map(encryption.read));
    let isComplete = true;
    for (const watch of due.filter(isCurrent)) {
      const reading = readings.find(({ pair_id }) => pair_id === watch.pairId);
      isComplete &&= reading !== undefined;
      if (reading) confirm(watch, reading);
      // Before a renewal, it may only be that another of my tabs or devices has closed the look that we share.
      else if (isRenewal) report(watch, OPENING);
    }
    return isComplete;
  }

  async function round(): Promise<void> {
    isQueued = false;
    cancelNext?.();
    const ended = toClose;
    toClose = [];
    // If this is lost, the look ends by itself within a minute.
    await Promise.allSettled(ended.map((pair_id) => request('close_look', { pair_id })));
    if (watches.size === 0) return;
    let waitMs: number;
    try {
      const isComplete = await read();
      failures = isComplete ? 0 : failures + 1;
      if (!isComplete) renewAtMs = 0;
      if (failures > 1) void overview.refresh();
      waitMs = failures > 1 ? backoffMs(failures - 2) : Math.min(RENEW_MS, renewAtMs - serverClock.nowMs());
    } catch (error) {
      renewAtMs = 0;
      for (const watch of watches.values()) report(watch, isTemporary(error) ? { isReached: false } : OPENING);
      waitMs = backoffMs(failures++);
    }
    if (watches.size > 0) cancelNext = clock.after(Math.max(0, waitMs), queueRound);
    onChange();
  }

  function queueRound(): void {
    if (!isQueued) rounds = rounds.then(round);
    isQueued = true;
  }

  function readMoves(): void {
    isGathering = hasMoves;
    hasMoves = false;
    if (!isGathering) return;
    queueRound();
    clock.after(MOVES_GATHER_MS, readMoves);
  }

  function expectNextPing(watch: Watch): void {
    watch.cancelOverdue?.();
    watch.cancelOverdue = clock.after(PING_OVERDUE_MS, () => {
      Object.assign(watch, { isDue: true, cancelOverdue: undefined });
      queueRound();
    });
  }

  function isShared(pair: Pair): boolean {
    return iSeePartner(pair) && !haltOf(nos.pending(), pair) && (pair.share?.ends_at ?? 0) > serverClock.nowMs();
  }

  function isWanted(id: string): boolean {
    const chosen = choices.current();
    if (!isShown() || chosen.shown[id] === false) return false;
    return [...wishes].some(({ pairId }) => (pairId ? pairId === id : isOnMyMap(chosen, id)));
  }

  /** Ages are shown by the server's clock, so turning that back would make an old position look new. */
  function keepAge(watch: Watch): void {
    const reading = state[watch.pairId]?.reading;
    if (!reading?.position || reading.serverLeadMs === undefined) return;
    const serverLeadMs = serverClock.nowMs() - clock.wallMs();
    const setBackMs = reading.serverLeadMs - serverLeadMs;
    if (setBackMs < SET_BACK_MS) return;
    const position = { ...reading.position, taken_at: reading.position.taken_at - setBackMs };
    report(watch, { reading: { ...reading, position, serverLeadMs, isClockInDoubt: true } });
  }

  function update(): void {
    for (const watch of watches.values()) keepAge(watch);
    const sharedPairs = (overview.current()?.pairs ?? []).filter(isShared);
    const shared = sharedPairs.map(({ id }) => id);
    const open = new Set(shared.filter(isWanted));
    for (const { pairId, mayBeOpen, cancelDoubt, cancelOverdue } of watches.values()) {
      if (open.has(pairId)) continue;
      watches.delete(pairId);
      cancelDoubt?.();
      cancelOverdue?.();
      if (mayBeOpen && shared.includes(pairId)) toClose.push(pairId);
      state = Object.fromEntries(Object.entries(state).filter(([id]) => id !== pairId));
      queueRound();
    }
    for (const pair of sharedPairs.filter(({ id }) => open.has(id))) {
      const [pairId, watch, readingKey] = [pair.id, watches.get(pair.id), encryption.readingKey(pair)];
      if (watch && watch.readingKey !== readingKey) {
        Object.assign(watch, { readingKey, isDue: true });
        queueRound();
      }
      if (watch || encryption.isOfferingKey(pairId)) continue;
      watches.set(pairId, { pairId, mayBeOpen: false, isDue: true, readingKey });
      state = { ...state, [pairId]: OPENING };
      renewAtMs = 0;
      queueRound();
    }
  }

  return {
    state: () => state,
    want(pairId) {
      const wish = { pairId };
      wishes.add(wish);
      onChange();
      return () => {
        wishes.delete(wish);
        onChange();
      };
    },
    update,
    reread(pairId) {
      for (const watch of watches.values()) if (pairId === undefined || watch.pairId === pairId) watch.isDue = true;
      if (pairId === undefined) return queueRound();
      const moved = watches.get(pairId);
      if (moved) expectNextPing(moved);
      hasMoves ||= moved !== undefined;
      if (!isGathering) readMoves();
    },
  };
}
