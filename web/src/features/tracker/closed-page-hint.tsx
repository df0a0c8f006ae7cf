import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Link } from 'wouter';
import { useOverview } from '../../bindings/use-device.ts';
import { paths } from '../../lib/paths.ts';
import { Hint } from '../../ui/layout.tsx';
import { isFault } from './standing.ts';
import { TrackerWarnings } from './warnings.tsx';

/** What closing the page does, and the way to change that. While a tracker counts, only what is wrong with it. */
export function ClosedPageHint(): ReactNode {
  const t = useTranslations();
  const { tracker } = useOverview().me;
  const link = <Link href={paths.tracker}>{t('tracker.title')}</Link>;
  return (
    <>
      <TrackerWarnings>{link}</TrackerWarnings>
      {(!tracker?.counts || isFault(tracker.last_outcome)) && (
        <Hint>
          {t(tracker?.counts ? 'tracker.dropped' : 'map.keepOpen')} {link}
        </Hint>
      )}
    </>
  );
}
