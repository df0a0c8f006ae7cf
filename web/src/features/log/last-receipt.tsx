import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useTimed } from '../../bindings/use-device.ts';
import type { Pair } from '../../device/schemas.ts';
import { Hint } from '../../ui/layout.tsx';
import { useEvents } from './use-events.ts';
import { useSentences } from './use-sentences.ts';

const SHOWN_FOR_MS = 24 * 3_600_000;

/** How the share went, for a day after it ended. The log keeps it for good. */
export function LastReceipt({ pair }: { pair: Pair }): ReactNode {
  const t = useTranslations('log.receipt');
  const { receipt } = useSentences(pair);
  // A renewal that lapsed with the share comes after its end.
  const ending = useEvents(pair, 2).data?.pages[0]?.find(({ kind }) => kind !== 'lapsed');
  const isRecent = useTimed((nowMs) => nowMs - (ending?.at ?? 0) < SHOWN_FOR_MS);
  if (pair.share || !ending?.detail.receipt || !isRecent) return null;

  return (
    <section aria-label={t('title')}>
      <Hint>{receipt(ending).join(' ')}</Hint>
    </section>
  );
}
