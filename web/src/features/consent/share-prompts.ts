// Prompts about shares that run, or are asked for.
import { useFormatter, useTranslations } from 'use-intl';
import { useDevice, useOverview, usePendingNos, useTimed } from '../../bindings/use-device.ts';
import { isAbout } from '../../device/nos.ts';
import type { Pair } from '../../device/schemas.ts';
import { isOwnOffer } from '../../device/who-sees.ts';
import { useNearMomentText } from '../../i18n/use-moment-text.ts';
import { useNames } from '../../i18n/use-names.ts';
import { paths } from '../../lib/paths.ts';
import type { Prompt } from '../../ui/prompt.tsx';
import { groupOf } from './arrivals.ts';

const KEEP_ASKED_AHEAD_MS = 30 * 86_400_000;

/** My pairs, without those about which a no of mine is on its way. */
export function useUndisputedPairs(): Pair[] {
  const { nos } = usePendingNos();
  return useOverview().pairs.filter((pair) => !nos.some((no) => isAbout(no, pair)));
}

/** One question for all lasting shares, so that they fall due together from then on. */
export function useKeepPrompts(): Prompt[] {
  const t = useTranslations('consent.prompt');
  const format = useFormatter();
  const who = useNames();
  const { keepSharing } = useDevice();
  const { isAnyPending } = usePendingNos();
  const lasting = useUndisputedPairs().filter(({ share }) => share?.keep_by);
  const firstMs = Math.min(...lasting.map(({ share }) => share?.keep_by ?? Infinity));
  const isDue = useTimed((nowMs) => nowMs >= firstMs - KEEP_ASKED_AHEAD_MS);
  const { sender, tracker } = useOverview().me;
  if (!isDue) return [];
  const keepBy = t('keepBy', { date: format.dateTime(firstMs, { day: 'numeric', month: 'long' }) });
  const question = { key: `keep ${firstMs}`, text: t('keep', who(lasting)), dismissal: 'visit' } as const;
  // Here a tap could only offer to take sending away from that device, and from its tracker.
  if (sender === 'other_device') return [{ ...question, hint: `${t('keepThere')} ${keepBy}` }];
  const action = { label: t('keepYes'), run: () => keepSharing(lasting.map(({ id }) => id)), disabled: isAnyPending };
  return [{ ...question, hint: tracker?.this_device ? `${t('keepsTracker')} ${keepBy}` : keepBy, action }];
}

export function useRequestPrompts(): Prompt[] {
  const t = useTranslations('consent.prompt');
  const who = useNames();
  const ofInvitations = useTranslations('invitations');
  const pairs = useUndisputedPairs();
  return pairs.flatMap((pair) => {
    const { id, proposal, share } = pair;
    if (!proposal || proposal.by_me) return [];
    const groupId = groupOf(pair);
    if (groupId) {
      const group = pairs.filter((other) => groupOf(other) === groupId);
      if (group.at(-1) !== pair) return [];
      const action = { label: t('answer'), href: paths.ownInvitation(groupId) };
      return { key: proposal.id, text: ofInvitations('came', who(group)), action, dismissal: 'visit' };
    }
    return {
      key: proposal.id,
      text: t(isOwnOffer(proposal) ? 'tookOffer' : share ? 'askedToRenew' : 'asked', { name: who([pair]).names }),
      action: { label: t('answer'), href: share ? paths.answer(id) : paths.pair(id) },
      dismissal: 'visit',
    };
  });
}

export function useEndingPrompts(): Prompt[] {
  const t = useTranslations('consent');
  const who = useNames();
  const momentText = useNearMomentText();
  const { nowMs } = useDevice();
  const pairs = useUndisputedPairs().filter(({ proposal }) => !proposal);
  const endingIds = useTimed((atMs) =>
    pairs.flatMap(({ id, share }) => (share && atMs >= share.warn_at && atMs < share.ends_at ? id : [])).join(),
  );
  return pairs.flatMap((pair): Prompt | Prompt[] => {
    const { id, share } = pair;
    // When my own confirmation is the one that is missing, the question to keep sharing says so.
    if (!share || !endingIds.includes(id) || share.keep_by === share.ends_at) return [];
    const words = { name: who([pair]).names, end: momentText(share.ends_at, nowMs()) };
    return {
      key: `ending ${id} ${share.ends_at}`,
      text: t(share.lasting ? 'prompt.notKeptYet' : 'prompt.ending', words),
      action: share.lasting ? undefined : { label: t('renew'), href: paths.propose(id) },
      dismissal: 'device',
    };
  });
}
