import { type ReactNode, useEffect, useState } from 'react';
import { useTranslations } from 'use-intl';
import { useSnapshot } from '../../bindings/use-device.ts';
import { Button } from '../../ui/button.tsx';
import { Hint, Stack } from '../../ui/layout.tsx';
import { clearData } from './clear-data.ts';
import { reloadIntoNewest } from './updates.ts';
import { useCanReload } from './use-can-reload.ts';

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
