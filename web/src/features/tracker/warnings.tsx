import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useOverview, useTimed } from '../../bindings/use-device.ts';
import { useMomentText } from '../../i18n/use-moment-text.ts';
import { Notice } from '../../ui/notice.tsx';
import { endsSoon, recentAlarmAt } from './standing.ts';

/** Shows for a day after an SOS, which Samen does not pass on, and in the key's last days. */
export function TrackerWarnings(): ReactNode {
  const t = useTranslations('tracker');
  const momentText = useMomentText();
  const { me, pairs } = useOverview();
  const { tracker } = me;
  const alarmAt = useTimed((nowMs) => tracker && recentAlarmAt(tracker, nowMs));
  const isEnding = useTimed((nowMs) => tracker !== null && endsSoon(tracker, pairs, nowMs));
  if (!tracker) return null;
  return (
    <>
      {alarmAt !== null && (
        <Notice>
          <p>{t('alarm', { at: momentText(alarmAt) })}</p>
        </Notice>
      )}
      {isEnding && (
        <Notice>
          <p>{t('endsSoon', { at: momentText(tracker.expires_at) })}</p>
        </Notice>
      )}
    </>
  );
}
