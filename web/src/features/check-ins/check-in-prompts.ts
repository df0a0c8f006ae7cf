import { useTranslations } from 'use-intl';
import { useLocation, useSearchParams } from 'wouter';
import { useDevice, useOverview, usePendingNos, useSnapshot, useTimed } from '../../bindings/use-device.ts';
import { myCheckIn } from '../../device/check-ins.ts';
import { isOnMyMap } from '../../device/choices.ts';
import type { Pair } from '../../device/schemas.ts';
import { useNames } from '../../i18n/use-names.ts';
import { paths } from '../../lib/paths.ts';
import { useIsOverdue } from '../../lib/use-is-overdue.ts';
import type { Prompt } from '../../ui/prompt.tsx';
import { ARRIVAL_SHOWN_MS } from './their-check-in.tsx';
import { useRunning } from './use-running.ts';
import { useTimeText } from './use-time-text.ts';

/** The server sends its reminder this long before, too. */
const DUE_SOON_MS = 5 * 60_000;
const OWN_ARRIVAL_SHOWN_MS = 15 * 60_000;
/** An arrival is usually confirmed sooner than this, and a warning that came and went would only worry. */
const PATIENCE_MS = 1500;
const MAX_NAMES_LENGTH = 30;

interface CheckInPrompts {
  /** Somebody is, or is about to be, left with a wrong idea. */
  pressing: Prompt[];
  calm: Prompt[];
}

function usePairs(): Pair[] {
  const { haltOf } = usePendingNos();
  return useOverview().pairs.filter((pair) => !haltOf(pair));
}

function useTheirs(): CheckInPrompts {
  const t = useTranslations('checkIns.theirs');
  const device = useDevice();
  const [path, navigate] = useLocation();
  const [who, timeText, pairs] = [useNames(), useTimeText(), usePairs()];
  const chosen = useSnapshot((snapshot) => snapshot.chosen);
  const minuteMs = useTimed((nowMs) => nowMs - (nowMs % 60_000));
  const prompts: CheckInPrompts = { pressing: [], calm: [] };

  for (const pair of pairs) {
    const { id, share } = pair;
    const name = who([pair]).names;
    const checkIn = share?.check_ins?.find(({ by_me }) => !by_me);
    const arrival = share?.arrivals?.find(({ by_me, at }) => !by_me && minuteMs - at < ARRIVAL_SHOWN_MS);
    const atMs = checkIn?.due_at ?? arrival?.at;
    if (atMs === undefined) continue;
    const time = timeText(atMs);
    const kind = checkIn?.overdue ? 'overdue' : checkIn ? 'due' : 'arrived';
    const prompt = { key: `${kind} ${id} ${atMs}`, text: t(kind, { name, time }) };
    if (kind === 'overdue') {
      const label = t('lastPosition');
      const show = (): void => {
        device.show(true, id);
        navigate(paths.pair(id));
      };
      const action = isOnMyMap(chosen, id) ? { label, href: paths.pair(id) } : { label, run: show };
      prompts.pressing.push({
        ...prompt,
        hint: t('overdueHint', { time }),
        isUrgent: true,
        action,
        dismissal: 'visit',
      });
    } else if (path !== paths.pair(id)) prompts.calm.push({ ...prompt, dismissal: 'device' });
  }
  return prompts;
}

function useRunningPrompts(): CheckInPrompts {
  const t = useTranslations('checkIns');
  const { arrive } = useDevice();
  const [search] = useSearchParams();
  const [who, timeText, running] = [useNames(MAX_NAMES_LENGTH), useTimeText(), useRunning()];
  const soonCount = useTimed((nowMs) => running.filter(({ dueAtMs }) => dueAtMs - nowMs <= DUE_SOON_MS).length);
  // The open panel says the same.
  const prompts = (search.has('check-in') ? [] : running).map(({ pairs, dueAtMs, isOverdue }, index): Prompt => ({
    key: `check-in ${dueAtMs} ${index < soonCount} ${isOverdue}`,
    text: t(isOverdue ? 'mine.overdueWith' : 'mine.dueWith', { names: who(pairs).names, time: timeText(dueAtMs) }),
    isUrgent: isOverdue,
    action: { label: t('arrive'), run: () => pairs.forEach(({ id }) => arrive(id)) },
    dismissal: 'visit',
  }));
  return { pressing: prompts.slice(0, soonCount), calm: prompts.slice(soonCount) };
}

function useUndelivered(): Prompt[] {
  const t = useTranslations('checkIns.undelivered');
  const [who, pairs] = [useNames(MAX_NAMES_LENGTH), useOverview().pairs];
  const closings = useSnapshot((snapshot) => snapshot.closings);
  if (!useIsOverdue(closings.length > 0, PATIENCE_MS)) return [];
  return (['arrive', 'cancel_check_in'] as const).flatMap((kind): Prompt[] => {
    const own = closings.filter(({ name }) => name === kind);
    const untold = pairs.filter((pair) => myCheckIn(pair) && own.some(({ pairId }) => pairId === pair.id));
    if (untold.length === 0) return [];
    const key = own.map((closing) => closing.key).join();
    return [{ key, text: t(kind), hint: t('hintWith', { names: who(untold).names }), dismissal: 'visit' }];
  });
}

function useLost(): Prompt[] {
  const t = useTranslations('checkIns.mine');
  const { cancelCheckIn } = useDevice();
  const who = useNames(MAX_NAMES_LENGTH);
  const closings = useSnapshot((snapshot) => snapshot.closings);
  const lost = useOverview().pairs.filter(({ id, lost_check_in }) => {
    if (!lost_check_in || closings.some(({ pairId }) => pairId === id)) return false;
    // My own Stop stays quiet. After my own pause, I might expect the check-in to come back with the share.
    return !lost_check_in.by_me || lost_check_in.reason === 'paused';
  });
  if (lost.length === 0) return [];
  const text = t('lost', { names: who(lost).names });
  return [{ key: 'lost', text, hint: t('lostHint'), dismissal: () => lost.forEach(({ id }) => cancelCheckIn(id)) }];
}

/** An arrival may have been noticed by itself, so the traveller is told too. */
function useOwnArrivals(): Prompt[] {
  const t = useTranslations('checkIns.mine');
  const who = useNames(MAX_NAMES_LENGTH);
  const minuteMs = useTimed((nowMs) => nowMs - (nowMs % 60_000));
  const told = usePairs().flatMap((pair) => {
    const arrival = pair.share?.arrivals?.find(({ by_me, at }) => by_me && minuteMs - at < OWN_ARRIVAL_SHOWN_MS);
    return arrival ? { pair, atMs: arrival.at } : [];
  });
  if (told.length === 0) return [];
  const text = t('arrived', { names: who(told.map(({ pair }) => pair)).names });
  return [{ key: `arrived ${Math.max(...told.map(({ atMs }) => atMs))}`, text, dismissal: 'device' }];
}

export function useCheckInPrompts(): CheckInPrompts {
  const [theirs, mine] = [useTheirs(), useRunningPrompts()];
  return {
    pressing: [...theirs.pressing, ...useUndelivered(), ...useLost(), ...mine.pressing],
    calm: [...mine.calm, ...useOwnArrivals(), ...theirs.calm],
  };
}
