import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useAction, useDevice, useOverview } from '../../bindings/use-device.ts';
import { paths } from '../../lib/paths.ts';
import { Button, ButtonLink } from '../../ui/button.tsx';
import { ErrorNotice } from '../../ui/notice.tsx';
import { PromptList } from '../../ui/prompt-list.tsx';

const KINDS = ['new_pair', 'new_tracker', 'weekly'] as const;

function Reminder({ id, kind }: { id: string; kind: string }): ReactNode {
  const t = useTranslations();
  const device = useDevice();
  const dismiss = useAction(() => device.change('dismiss_reminder', { reminder_id: id }));
  return (
    <li data-asks>
      <div>
        {/* A kind from a newer server still leads to the Safety check. */}
        {t(`notifications.reminder.${KINDS.find((known) => known === kind) ?? 'other'}`)}
        <ErrorNotice error={dismiss.error} />
      </div>
      <ButtonLink href={paths.safety}>{t('safety.title')}</ButtonLink>
      <Button
        variant="quiet"
        aria-label={t('notifications.reminder.dismiss')}
        disabled={dismiss.isPending}
        onClick={() => dismiss.mutate()}
      >
        <X />
      </Button>
    </li>
  );
}

/** One at a time, so that a small screen has room for all its words. */
export function Reminders(): ReactNode {
  const t = useTranslations('notifications');
  return (
    <PromptList label={t('reminder.title')}>
      {useOverview()
        .reminders.slice(0, 1)
        .map(({ id, kind }) => (
          <Reminder key={id} id={id} kind={kind} />
        ))}
    </PromptList>
  );
}
