import { type ReactNode, useEffect, useState, useSyncExternalStore } from 'react';
import { useTranslations } from 'use-intl';
import { Switch } from '../../ui/switch.tsx';

function subscribe(listener: () => void): () => void {
  document.addEventListener('visibilitychange', listener);
  return () => document.removeEventListener('visibilitychange', listener);
}

function usePageVisible(): boolean {
  return useSyncExternalStore(subscribe, () => !document.hidden);
}

export interface WakeLock {
  state: 'off' | 'on' | 'refused' | 'unsupported';
  toggle: () => void;
}

/** Holds a wake lock while it is on and this component is shown. It goes off when the device takes the lock away. */
export function useWakeLock(): WakeLock {
  const isVisible = usePageVisible();
  const [state, setState] = useState<WakeLock['state']>('wakeLock' in navigator ? 'off' : 'unsupported');
  const isOn = state === 'on';

  // Browsers release the lock of a hidden page, so each return asks again.
  useEffect(() => {
    if (!isOn || !isVisible) return undefined;
    let isCurrent = true;
    const onLost = (): void => {
      if (isCurrent && !document.hidden) setState('refused');
    };
    const request = navigator.wakeLock.request('screen');
    request.then((lock) => lock.addEventListener('release', onLost), onLost);
    return () => {
      isCurrent = false;
      request.then((lock) => lock.release()).catch(() => undefined);
    };
  }, [isOn, isVisible]);

  return { state, toggle: () => setState(isOn ? 'off' : 'on') };
}

export function KeepAwake({ state, toggle }: WakeLock): ReactNode {
  const t = useTranslations('map.awake');
  return (
    <Switch
      label={t('label')}
      hint={t(state === 'refused' || state === 'unsupported' ? state : 'hint')}
      isOn={state === 'on'}
      disabled={state === 'unsupported'}
      onToggle={toggle}
    />
  );
}
