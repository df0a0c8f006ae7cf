import { fetchConfig } from '../../api/config.ts';
import { isPendingStopKey } from '../../api/stop/pending.ts';
import { isSignInKey, storedPersonId } from '../../api/stored-sign-in.ts';
import { storedKeys } from '../../lib/storage.ts';

/** A pending stop needs its sign-in to be delivered, and so does any later one. */
function mustStay(key: string): boolean {
  return isPendingStopKey(key) || (isSignInKey(key) && storedPersonId(key) !== undefined);
}

async function clearStorage(): Promise<void> {
  for (const key of storedKeys()) if (!mustStay(key)) localStorage.removeItem(key);
  history.replaceState(null, '');
  sessionStorage.clear();
}

async function clearInstalledApp(): Promise<void> {
  // Without the server, the installed copy is all there is to reload into.
  await fetchConfig();
  await (await navigator.serviceWorker.getRegistration())?.unregister();
  await Promise.all((await caches.keys()).map((name) => caches.delete(name)));
}

/** Clears whatever the browser lets it. */
export async function clearData(): Promise<void> {
  await Promise.allSettled([clearStorage(), clearInstalledApp()]);
}
