import { isSignInKey } from '../../device/auth.ts';
import { isClosingKey } from '../../device/closings.ts';
import { configSchema } from '../../device/config.ts';
import { TIMEOUT_MS } from '../../device/connection.ts';
import { isYesKey } from '../../device/held-yeses.ts';
import { KEEPING_KEY } from '../../device/keeping.ts';
import { isNoKey } from '../../device/stored-nos.ts';
import { isTrustKey } from '../../device/trust.ts';
import { storedKeys } from '../../lib/storage.ts';

/**
 * An undelivered no or arrival needs its sign-in to be delivered, and so does any later one.
 * The yeses go with that, and so do the keys and pins: without them a server could hand this device any key.
 */
async function clearStorage(isSignedIn: boolean): Promise<void> {
  const mustStay = (key: string): boolean =>
    isNoKey(key) ||
    isClosingKey(key) ||
    (isSignedIn && (isSignInKey(key) || isYesKey(key) || isTrustKey(key) || key === KEEPING_KEY));
  for (const key of storedKeys()) if (!mustStay(key)) localStorage.removeItem(key);
  history.replaceState(null, '');
  sessionStorage.clear();
}

async function clearInstalledApp(): Promise<void> {
  // Without the server, the installed copy is all there is to reload into.
  configSchema.parse(await (await fetch('/config.json', { signal: AbortSignal.timeout(TIMEOUT_MS) })).json());
  await (await navigator.serviceWorker.getRegistration())?.unregister();
  await Promise.all((await caches.keys()).map((name) => caches.delete(name)));
}

/** Clears whatever the browser lets it. */
export async function clearData(isSignedIn: boolean): Promise<void> {
  await Promise.allSettled([clearStorage(isSignedIn), clearInstalledApp()]);
}
