import { useTranslations } from 'use-intl';
import { usePendingNos, useTimed } from '../../bindings/use-device.ts';
import { usePerson } from '../../bindings/use-person.ts';
import type { Pair } from '../../device/schemas.ts';
import { pairState } from '../../device/who-sees.ts';
import { useNearMomentText } from '../../i18n/use-moment-text.ts';

interface Standing {
  /** Whether a map would draw this person. It then has more to tell than these words. */
  isDrawn: boolean;
  /** For under a face. */
  word: string;
  line: string;
}

/** Where things stand with one person, and so why they are not on the map. It looks at nobody. */
export function useStanding(pair: Pair): Standing {
  const t = useTranslations('people');
  const { name, isShown } = usePerson(pair);
  const pending = usePendingNos().haltOf(pair);
  const momentText = useNearMomentText();
  const { share, last_share, last_answer } = pair;
  const pausedUntil = useTimed((nowMs) => (share?.paused_until ? momentText(share.paused_until, nowMs) : null));
  const state = pairState(pair);
  const absent = (word: string, line: string): Standing => ({ isDrawn: false, word, line });

  if (pending) return absent('…', t(`pending.${pending}`));
  if (state === 'both' || state === 'theirs') {
    return isShown
      ? { isDrawn: true, word: '', line: t(`state.${state}`) }
      : absent(t('word.hidden'), t(`hidden.${state}`));
  }
  if (pausedUntil) return absent(t('word.pausedByMe'), t('pausedUntil', { time: pausedUntil }));
  if (state !== 'idle') return absent(t(`word.${state}`), t(`state.${state}`));
  if (last_answer && last_answer.at > (last_share?.ended_at ?? 0)) {
    return absent(t('word.idle'), t(`state.${last_answer.outcome === 'declined' ? 'declined' : 'lapsed'}`));
  }
  if (!last_share) return absent(t('word.idle'), t('state.idle'));
  return absent(t('word.ended'), t(`ended.${last_share.reason}`, { name, actor: last_share.by_me ? 'me' : 'partner' }));
}

/** Those with something going on come first. Otherwise nobody changes place. */
export function inListOrder(pairs: Pair[]): Pair[] {
  const rank = ({ active, share, proposal }: Pair): number => ((share ?? proposal) ? 0 : active ? 1 : 2);
  return pairs.toSorted((a, b) => rank(a) - rank(b));
}
