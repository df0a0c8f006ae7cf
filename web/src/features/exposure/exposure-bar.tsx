import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { useLocation } from 'wouter';
import { useOverview, usePendingNos } from '../../bindings/use-device.ts';
import { calls } from '../../device/calls.ts';
import { paths } from '../../lib/paths.ts';
import styles from './exposure-bar.module.css';
import { ShareRow } from './share-row.tsx';
import { SummaryRow } from './summary-row.tsx';
import { TrackerRow } from './tracker-row.tsx';
import { UnconfirmedNos } from './unconfirmed-nos.tsx';
import { UnsharedRow } from './unshared-row.tsx';

/** Who can see me now: the first thing on every screen. The Stop in its first row always ends all of it. */
export function ExposureBar(): ReactNode {
  const t = useTranslations('exposure');
  const { pairs } = useOverview();
  const { nos, haltOf } = usePendingNos();
  const [path] = useLocation();
  const [openAtPath, setOpenAtPath] = useState<string | null>(null);
  const isOpen = openAtPath === path;
  // Never sorted by state: a row must not move from under a thumb.
  const sharing = pairs.filter((pair) => pair.share);
  const isSeveral = sharing.length > 1;
  const listed = isSeveral && !isOpen ? sharing.filter((pair) => path.startsWith(paths.pair(pair.id))) : sharing;

  return (
    <section aria-label={t('title')} aria-live="polite">
      {sharing.length === 0 && !nos.some(({ name }) => calls[name].halts) && <UnsharedRow />}
      {isSeveral && (
        <SummaryRow
          pairs={sharing}
          listed={listed}
          isOpen={isOpen}
          onToggle={() => setOpenAtPath(isOpen ? null : path)}
        />
      )}
      <div className={styles.list} data-compact={isSeveral || undefined}>
        {listed.map(
          (pair) => pair.share && <ShareRow key={pair.id} pair={pair} share={pair.share} isFirst={!isSeveral} />,
        )}
      </div>
      <TrackerRow />
      {!sharing.some(haltOf) && <UnconfirmedNos />}
    </section>
  );
}
