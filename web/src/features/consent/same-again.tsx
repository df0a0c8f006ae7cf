import { RotateCcw } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useAction, useDevice, useOverview, usePendingNos } from '../../bindings/use-device.ts';
import type { Pair } from '../../device/schemas.ts';
import { useNames } from '../../i18n/use-names.ts';
import { useTermsText } from '../../i18n/use-terms-text.ts';
import { Button } from '../../ui/button.tsx';
import { Hint } from '../../ui/layout.tsx';
import { YesError } from './yes-error.tsx';

/** Shares that one Stop all ended have the same end, and a Stop on each card is seconds apart. */
const TOGETHER_MS = 1000;

/** Nobody may ask to see without being seen: that can only be offered. */
export function canShareAgain({ active, share, proposal, last_share }: Pair): boolean {
  return active && !share && !proposal && Boolean(last_share?.my_precision);
}

/** Those whose shares ended last, if I stopped several at once. */
export function stoppedTogether(pairs: Pair[]): Pair[] {
  const stopped = pairs.filter(
    (pair) => canShareAgain(pair) && pair.last_share?.reason === 'stopped' && pair.last_share.by_me,
  );
  const lastMs = Math.max(...stopped.map(({ last_share }) => last_share?.ended_at ?? 0));
  const together = stopped.filter(({ last_share }) => lastMs - (last_share?.ended_at ?? 0) < TOGETHER_MS);
  return together.length > 1 ? together : [];
}

/** "Same again" is a yes in one tap, so its terms stand beside it: a sentence for each set of terms. */
export function useSameAgainTerms(): (pairs: Pair[]) => string {
  const t = useTranslations('consent');
  const termsText = useTermsText();
  const who = useNames();
  const hasTracker = useOverview().me.tracker?.this_device;
  return (pairs) => {
    const groups = new Map<string, { pairs: Pair[]; term: string; direction: string; precision: string }>();
    for (const pair of pairs) {
      if (!pair.last_share) continue;
      const { direction, my_precision } = pair.last_share;
      const terms = { term: termsText(pair.last_share), direction, precision: my_precision ?? 'none' };
      const key = JSON.stringify(terms);
      groups.set(key, { ...terms, pairs: [...(groups.get(key)?.pairs ?? []), pair] });
    }
    const sentences = [...groups.values()].map(({ pairs: some, ...terms }) =>
      t('sameTerms', { ...terms, ...who(some) }),
    );
    return [...sentences, ...(hasTracker ? [t('withTracker')] : [])].join(' ');
  };
}

export function SameAgain({ pairs }: { pairs: Pair[] }): ReactNode {
  const t = useTranslations('consent');
  const termsOf = useSameAgainTerms();
  const { isAnyPending } = usePendingNos();
  const again = useAction(useDevice().sameAgain);
  return (
    <>
      <Hint>{termsOf(pairs)}</Hint>
      <Button
        variant="primary"
        disabled={again.isPending || isAnyPending}
        onClick={() => again.mutate(pairs.map(({ id }) => id))}
      >
        <RotateCcw />
        {t(pairs.length > 1 ? 'sameAgainAll' : 'sameAgain')}
      </Button>
      <YesError error={again.error} />
    </>
  );
}
