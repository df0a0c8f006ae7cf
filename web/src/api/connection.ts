import { useSyncExternalStore } from 'react';
import { createListeners } from '../lib/listeners.ts';

let isOffline = false;
let disconnections = 0;
const listeners = createListeners();

function setOffline(value: boolean): void {
  isOffline = value;
  listeners.tell();
}

window.addEventListener('offline', () => {
  disconnections += 1;
  setOffline(true);
});
window.addEventListener('online', () => setOffline(false));

/**
 * Call it as a request starts, and its result when that ends. An answer outranks the browser's word, because a server
 * on this computer needs no network, unless the network went while it was under way.
 */
export function noteRequest(): (wasAnswered: boolean) => void {
  const before = disconnections;
  return (wasAnswered) => setOffline(!navigator.onLine && (!wasAnswered || disconnections > before));
}

/** Whether this device has no network, as opposed to a server that does not answer. */
export function useIsOffline(): boolean {
  return useSyncExternalStore(listeners.add, () => isOffline);
}
