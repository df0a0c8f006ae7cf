import { type ReactNode, useEffect, useId, useState } from 'react';
import { useTranslations } from 'use-intl';
import { usePageVisible } from '../../lib/use-page-visible.ts';
import styles from './keep-awake.module.css';

/** A switch that holds a wake lock while this screen is open, and goes off when the device takes the lock away. */
export function KeepAwake(): ReactNode {
  const t = useTranslations('map.awake');
  const id = useId();
  const isVisible = usePageVisible();
  const [state, setState] = useState<'off' | 'on' | 'refused' | 'unsupported'>(
    'wakeLock' in navigator ? 'off' : 'unsupported',
  );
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

  return (
    <div className={styles.awake}>
      <label>
        {t('label')}
        <input
          type="checkbox"
          role="switch"
          checked={isOn}
          aria-checked={isOn}
          aria-describedby={id}
          disabled={state === 'unsupported'}
          onChange={() => setState(isOn ? 'off' : 'on')}
        />
      </label>
      <p id={id} aria-live="polite">
        {t(state === 'refused' || state === 'unsupported' ? state : 'hint')}
      </p>
    </div>
  );
}
