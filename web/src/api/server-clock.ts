import { useSyncExternalStore } from 'react';

let synced = { serverMs: Date.now(), wallMs: Date.now(), steadyMs: performance.now() };
let tickMs = synced.serverMs;
let timer: ReturnType<typeof setInterval> | undefined;
const listeners = new Set<() => void>();

/** The server's time, whatever this device's clock says. */
export function serverNowMs(): number {
  // The steady clock stands still while a phone sleeps, and the wall clock can be set back.
  return synced.serverMs + Math.max(Date.now() - synced.wallMs, performance.now() - synced.steadyMs);
}

export function syncServerClock(serverMs: number): void {
  synced = { serverMs, wallMs: Date.now(), steadyMs: performance.now() };
  tick();
}

function tick(): void {
  tickMs = serverNowMs();
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  if (listeners.size === 0) timer = setInterval(tick, 1000);
  listeners.add(listener);
  return () => {
    listeners.delete(listener);
    if (listeners.size === 0) clearInterval(timer);
  };
}

/** The server's time, rendering again each second. */
export function useServerNowMs(): number {
  return useSyncExternalStore(subscribe, () => tickMs);
}
