import { useSyncExternalStore } from 'react';

let isOffline = false;
const listeners = new Set<() => void>();

function setOffline(value: boolean): void {
  isOffline = value;
  for (const listener of listeners) listener();
}

window.addEventListener('offline', () => setOffline(true));
window.addEventListener('online', () => setOffline(false));

/** An answer outranks the browser's word: a server on this computer needs no network. */
export function noteRequest(wasAnswered: boolean): void {
  setOffline(!wasAnswered && !navigator.onLine);
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Whether this device has no network, as opposed to a server that does not answer. */
export function useIsOffline(): boolean {
  return useSyncExternalStore(subscribe, () => isOffline);
}
