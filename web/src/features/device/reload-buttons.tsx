import { type ReactNode, useEffect, useState } from 'react';
import { useTranslations } from 'use-intl';
import { useSnapshot } from '../../bindings/use-device.ts';
import { isSignInKey } from '../../device/auth.ts';
import { isClosingKey } from '../../device/closings.ts';
import { configSchema } from '../../device/config.ts';
import { TIMEOUT_MS } from '../../device/connection.ts';
import { isYesKey } from '../../device/held-yeses.ts';
import { KEEPING_KEY } from '../../device/keeping.ts';
import { isNoKey } from '../../device/stored-nos.ts';
import { isTrustKey } from '../../device/trust.ts';
import { storedKeys } from '../../lib/storage.ts';
import { Button } from '../../ui/button.tsx';
import { Hint, Stack } from '../../ui/layout.tsx';
import { reloadIntoNewest } from './updates.ts';
import { useCanReload } from './use-can-reload.ts';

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
async function clearData(isSignedIn: boolean): Promise<void> {
  await Promise.allSettled([clearStorage(isSignedIn), clearInstalledApp()]);
}

export function ReloadButtons({ offersClearing = false }: { offersClearing?: boolean }): ReactNode {
  const t = useTranslations();
  const canReload = useCanReload();
  const isSignedIn = useSnapshot(({ signIn }) => signIn !== null);
  const [isClearing, setIsClearing] = useState(false);
  const [isCleared, setIsCleared] = useState(false);

  // Clearing takes a moment, in which a stop can be asked for.
  useEffect(() => {
    if (isCleared && canReload) location.reload();
  }, [isCleared, canReload]);

  function clear(): void {
    setIsClearing(true);
    void clearData(isSignedIn).then(() => setIsCleared(true));
  }

  return (
    <Stack>
      <Button variant="primary" disabled={!canReload || isClearing} onClick={() => void reloadIntoNewest()}>
        {t('common.reload')}
      </Button>
      {offersClearing && (
        <Button disabled={!canReload || isClearing} onClick={clear}>
          {t('device.clear')}
        </Button>
      )}
      {canReload ? offersClearing && <Hint>{t('device.clearKeeps')}</Hint> : <Hint>{t('device.reloadWaits')}</Hint>}
    </Stack>
  );
}
