import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useOverview, useTimed } from '../../bindings/use-device.ts';
import { useMomentText } from '../../i18n/use-moment-text.ts';
import { Notice } from '../../ui/notice.tsx';
import { endsSoon } from './standing.ts';

/** Shows in the key's last days only. */
export function ExpiryWarning({ children }: { children?: ReactNode }): ReactNode {
  const t = useTranslations('tracker');
  const momentText = useMomentText();
  const { tracker } = useOverview().me;
  const isEnding = useTimed((nowMs) => tracker !== null && endsSoon(tracker, nowMs));
  if (!tracker || !isEnding) return null;
  return (
    <Notice>
      <p>{t('endsSoon', { at: momentText(tracker.expires_at) })}</p>
      {children}
    </Notice>
  );
}
