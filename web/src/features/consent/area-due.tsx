import type { ReactNode } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import { useTimed } from '../../bindings/use-device.ts';
import type { Share } from '../../device/schemas.ts';
import { Hint } from '../../ui/layout.tsx';

/** An area is stored at most every 5 minutes, also after a pause, so the partner's map can be empty for that long. */
export function AreaDue({ name, share }: { name: string; share: Share }): ReactNode {
  const t = useTranslations('consent');
  const format = useFormatter();
  const dueAtMs = share.my_area_due_at ?? 0;
  const isAhead = useTimed((nowMs) => dueAtMs > nowMs);
  return isAhead && <Hint>{t('areaDue', { name, time: format.dateTime(dueAtMs, { timeStyle: 'short' }) })}</Hint>;
}
