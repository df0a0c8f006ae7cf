import { useTranslations } from 'use-intl';
import { useLocation } from 'wouter';
import { useOverview, useTimed } from '../../bindings/use-device.ts';
import { useMomentText } from '../../i18n/use-moment-text.ts';
import { paths } from '../../lib/paths.ts';
import type { Prompt } from '../../ui/prompt.tsx';
import { endsSoon, isFault } from './standing.ts';
import { useUnheardSos } from './use-unheard-sos.ts';

/** Nobody keeps a page open for this long. */
const LONG_SHARE_S = 8 * 3600;

/** An SOS that notified nobody, and posts that are being dropped. */
export function useTrackerFaults(): Prompt[] {
  const t = useTranslations('tracker');
  const { tracker } = useOverview().me;
  const sos = useUnheardSos();
  const prompts: Prompt[] = [];
  if (sos) prompts.push({ key: `alarm ${sos.atMs}`, text: sos.text, isUrgent: true, dismissal: 'device' });
  if (tracker?.counts && isFault(tracker.last_outcome)) {
    const action = { label: t('status.title'), href: paths.tracker };
    prompts.push({ key: 'dropped', text: t('dropped'), action, dismissal: 'visit' });
  }
  return prompts;
}

/** Warns of a key that runs out, and offers a tracker app once a share is long. */
export function useTrackerPrompts(): Prompt[] {
  const t = useTranslations();
  const momentText = useMomentText();
  const { me, pairs } = useOverview();
  const { tracker } = me;
  const [path] = useLocation();
  const isEnding = useTimed((nowMs) => tracker !== null && endsSoon(tracker, pairs, nowMs));
  if (tracker && isEnding) {
    const text = t('tracker.endsSoon', { at: momentText(tracker.expires_at) });
    const action = { label: t('tracker.status.title'), href: paths.tracker };
    return [{ key: `tracker ${tracker.expires_at}`, text, action, dismissal: 'visit' }];
  }
  const isLong = pairs.some(({ share }) => share?.my_precision && share.duration_s >= LONG_SHARE_S);
  if (tracker || !isLong || me.sender !== 'this_device' || path !== paths.home) return [];
  const action = { label: t('notifications.offer.setUp'), href: paths.tracker };
  return [{ key: 'pocket', text: t('tracker.offer'), action, dismissal: 'device' }];
}
