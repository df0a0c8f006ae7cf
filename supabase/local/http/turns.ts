// Decides whose request reaches the database next, so that a flood cannot stand in front of a Stop.
//
// The embedded database runs on the main thread and never yields. If each request ran as soon as it was read,
// the backlog would sit unread in the sockets, where nothing can be put ahead of anything else.
// So a job first joins a queue here, and starts only after the requests that have arrived meanwhile were read.
import { setImmediate as nextLoopPass } from 'node:timers/promises';

type InTurn = <T>(key: string, work: () => Promise<T>) => Promise<T>;

/** Bounds the reading, so that a steady stream of requests cannot keep every job from starting. */
const MAX_READING_ROUNDS = 512;
/** After this many urgent jobs an ordinary one runs, so that a flood of Stops cannot halt everything else. */
const MAX_URGENT_IN_A_ROW = 16;
/** Jobs run quicker back to back than between reads of the sockets. A Stop that arrives meanwhile waits this long. */
const BURST = { ms: 3, jobs: 16 };

// One per process, like the event loop that it shares out.
const queue = {
  urgent: [] as (() => void)[],
  ordinary: [] as (() => void)[],
  arrivals: 0,
  urgentInARow: 0,
  isRunning: false,
};

/** Node accepts one connection per pass of the event loop, and reads from it in the next. */
async function readWaitingRequests(): Promise<void> {
  for (let round = 0; round < MAX_READING_ROUNDS; round += 1) {
    const before = queue.arrivals;
    await nextLoopPass();
    await nextLoopPass();
    if (queue.arrivals === before) return;
  }
}

function startNextJob(): void {
  const mustGiveWay = queue.urgentInARow >= MAX_URGENT_IN_A_ROW && queue.ordinary.length > 0;
  const urgent = mustGiveWay ? undefined : queue.urgent.shift();
  queue.urgentInARow = urgent ? queue.urgentInARow + 1 : 0;
  (urgent ?? queue.ordinary.shift())?.();
}

function waitingJobs(): number {
  return queue.urgent.length + queue.ordinary.length;
}

/** Each job gets a callback of its own, so that it has run before the next one looks at the clock. */
async function runBurst(): Promise<void> {
  const until = performance.now() + BURST.ms;
  startNextJob();
  const others = Array.from({ length: Math.min(waitingJobs(), BURST.jobs) }, async () => {
    await nextLoopPass();
    if (performance.now() < until) startNextJob();
  });
  await Promise.all(others);
}

async function runJobs(): Promise<void> {
  queue.isRunning = true;
  while (waitingJobs() > 0) {
    await readWaitingRequests();
    await runBurst();
  }
  queue.urgentInARow = 0;
  queue.isRunning = false;
}

/** Resolves when the caller may use the database. Long work calls it between its steps. */
export function waitForTurn(kind: 'urgent' | 'ordinary' = 'ordinary'): Promise<void> {
  return new Promise((resolve) => {
    queue[kind].push(resolve);
    if (!queue.isRunning) void runJobs();
  });
}

/** Urgent jobs go ahead and are never refused. Of others, at most `maxWaiting` per key wait; more get the `refusal`. */
type Policy = 'urgent' | { maxWaiting: number; refusal: () => Error };

/** Lets at most `width` jobs per key run or queue at a time, so that whoever floods waits behind their own requests. */
export function createTurns(width: number, policy?: Policy, usesQueue = true): InTurn {
  const lanes = new Map<string, { running: number; waiting: (() => void)[] }>();
  return async (key, work) => {
    queue.arrivals += 1;
    const lane = lanes.get(key) ?? { running: 0, waiting: [] };
    lanes.set(key, lane);
    if (lane.running < width) lane.running += 1;
    else if (typeof policy === 'object' && lane.waiting.length >= policy.maxWaiting) throw policy.refusal();
    else await new Promise<void>((resolve) => lane.waiting.push(resolve));
    try {
      if (usesQueue) await waitForTurn(policy === 'urgent' ? 'urgent' : 'ordinary');
      return await work();
    } finally {
      const next = lane.waiting.shift();
      if (next) next();
      else if (--lane.running === 0) lanes.delete(key);
    }
  };
}
