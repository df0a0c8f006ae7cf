import { useTranslations } from 'use-intl';
import { useLocation } from 'wouter';
import { useDevice, useOverview, usePendingNos } from '../../bindings/use-device.ts';
import { useNames } from '../../i18n/use-names.ts';
import { paths } from '../../lib/paths.ts';
import type { Prompt } from '../../ui/prompt.tsx';
import { canShareAgain, useSameAgainTerms } from './same-again.tsx';
import { useUndisputedPairs } from './share-prompts.ts';

const TOLD_FOR_MS = 14 * 86_400_000;
const SHORT_SHARE_S = 24 * 3600;

/**
 * A long share that ran out by itself, which nobody expects. A Stop gets no prompt: it must stay a quiet way out,
 * and whoever stopped needs no nudge. Their row and their card tell it.
 */
export function useEndedPrompts(): Prompt[] {
  const t = useTranslations();
  const who = useNames();
  const termsOf = useSameAgainTerms();
  const { sameAgain } = useDevice();
  const { isAnyPending } = usePendingNos();
  const { server_time } = useOverview();
  const [path] = useLocation();
  const pairs = useUndisputedPairs().filter(canShareAgain);
  if (path !== paths.home) return [];
  return pairs.flatMap((pair) => {
    const last = pair.last_share;
    if (!last || last.reason === 'stopped' || last.duration_s <= SHORT_SHARE_S) return [];
    if (server_time - last.ended_at > TOLD_FOR_MS || (pair.last_answer?.at ?? 0) > last.ended_at) return [];
    return {
      key: `ended ${pair.id} ${last.ended_at}`,
      text: t(`people.ended.${last.reason}`, { name: who([pair]).names, actor: last.by_me ? 'me' : 'partner' }),
      hint: termsOf([pair]),
      action: { label: t('consent.sameAgain'), run: () => sameAgain([pair.id]), disabled: isAnyPending },
      dismissal: 'device',
    };
  });
}
