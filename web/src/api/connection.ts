import { useSyncExternalStore } from 'react';
import { createListeners } from '../lib/listeners.ts';

let isOffline = false;
const listeners = createListeners();

function setOffline(value: boolean): void {
  isOffline = value;
  listeners.tell();
}

window.addEventListener('offline', () => setOffline(true));
window.addEventListener('online', () => setOffline(false));

/** An answer outranks the browser's word: a server on this computer needs no network. */
export function noteRequest(wasAnswered: boolean): void {
  setOffline(!wasAnswered && !navigator.onLine);
}

/** Whether this device has no network, as opposed to a server that does not answer. */
export function useIsOffline(): boolean {
  return useSyncExternalStore(listeners.add, () => isOffline);
}
