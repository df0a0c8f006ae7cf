import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Link } from 'wouter';
import { useOverview } from '../../bindings/use-device.ts';
import { paths } from '../../lib/paths.ts';
import { Hint } from '../../ui/layout.tsx';
import { ExpiryWarning } from './expiry-warning.tsx';

/** What closing the page does, and the way to change that. While a tracker counts, the bar tells it instead. */
export function ClosedPageHint(): ReactNode {
  const t = useTranslations();
  const link = <Link href={paths.tracker}>{t('tracker.title')}</Link>;
  if (useOverview().me.tracker?.counts) return <ExpiryWarning>{link}</ExpiryWarning>;
  return (
    <Hint>
      {t('map.keepOpen')} {link}
    </Hint>
  );
}
