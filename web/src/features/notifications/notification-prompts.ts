import { useTranslations } from 'use-intl';
import { useLocation } from 'wouter';
import { useDevice, useOverview } from '../../bindings/use-device.ts';
import { pairState } from '../../device/who-sees.ts';
import { paths } from '../../lib/paths.ts';
import { isStorageUsable } from '../../lib/storage.ts';
import type { Prompt } from '../../ui/prompt.tsx';
import { choose, useChoice } from './choice.ts';
import { usePushState } from './use-push-state.ts';

const KINDS = ['new_pair', 'new_tracker', 'weekly', 'kept', 'monthly'] as const;

export function useReminders(): Prompt[] {
  const t = useTranslations();
  const device = useDevice();
  return useOverview().reminders.map(({ id, kind, tracker }) => ({
    key: id,
    // A kind from a newer server still leads to the Safety check.
    text: t(`notifications.reminder.${KINDS.find((known) => known === kind) ?? 'other'}`),
    hint: tracker && kind !== 'new_tracker' ? t('notifications.reminder.tracker') : undefined,
    action: { label: t('safety.title'), href: paths.safety },
    dismissal: () => device.change('dismiss_reminder', { reminder_id: id }),
  }));
}

/** Offers notifications until the person has chosen, and after a yes keeps their subscription alive. */
export function useNotificationOffers(): Prompt[] {
  const t = useTranslations('notifications');
  const { me, pairs } = useOverview();
  const [path] = useLocation();
  const choice = useChoice(me.id);
  const isUseful = pairs.some((pair) =>
    path === paths.home ? pair.active : path === paths.pair(pair.id) && pairState(pair) === 'waiting',
  );
  const mayOffer = isStorageUsable && choice === null && isUseful;
  const { data: state } = usePushState(me.id, mayOffer || choice === 'on');
  if (!mayOffer || (state !== 'off' && state !== 'needsHomeScreen')) return [];
  const action = { label: t('offer.setUp'), href: paths.account };
  return [{ key: 'notifications', text: t('offer.text'), action, dismissal: () => choose(me.id, 'off') }];
}
