import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useLocation } from 'wouter';
import { useOverview } from '../../bindings/use-device.ts';
import { pairState } from '../../device/who-sees.ts';
import { paths } from '../../lib/paths.ts';
import { isStorageUsable } from '../../lib/storage.ts';
import { Button, ButtonLink } from '../../ui/button.tsx';
import { PromptList } from '../../ui/prompt-list.tsx';
import { choose, useChoice } from './choice.ts';
import { usePushState } from './use-push-state.ts';

/** Offers notifications until the person has chosen, and after a yes keeps their subscription alive. */
export function NotificationOffer(): ReactNode {
  const t = useTranslations('notifications');
  const { me, pairs, reminders } = useOverview();
  const [path] = useLocation();
  const choice = useChoice(me.id);
  const isUseful = pairs.some((pair) =>
    path === paths.home ? pair.active : path === paths.pair(pair.id) && pairState(pair) === 'waiting',
  );
  const mayOffer = isStorageUsable && choice === null && isUseful && reminders.length === 0;
  const { data: state } = usePushState(me.id, mayOffer || choice === 'on');

  if (!mayOffer || (state !== 'off' && state !== 'needsHomeScreen')) return null;
  return (
    <PromptList label={t('title')}>
      <li>
        <div>{t('offer.text')}</div>
        <ButtonLink href={paths.account}>{t('offer.setUp')}</ButtonLink>
        <Button variant="quiet" aria-label={t('offer.dismiss')} onClick={() => choose(me.id, 'off')}>
          <X />
        </Button>
      </li>
    </PromptList>
  );
}
