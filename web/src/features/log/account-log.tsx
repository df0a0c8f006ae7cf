import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { accountLog } from '../../i18n/en/account-log.ts';
import { EventList, EventTime } from './event-list.tsx';
import { useEvents } from './use-events.ts';

const PAGE_SIZE = 10;

function isKnown(kind: string): kind is keyof typeof accountLog.kinds {
  return Object.hasOwn(accountLog.kinds, kind);
}

/** What happened on my account. Nobody else can read it. */
export function AccountLog(): ReactNode {
  const t = useTranslations();
  const pages = useEvents(null, PAGE_SIZE);
  const events = pages.data?.pages.flat() ?? [];
  // Checking a password takes a brief sign-in, which would look like another device.
  const replacedIds = new Set(events.map(({ detail }) => detail.replaces));
  return (
    <EventList
      label={t('accountLog.label')}
      pages={pages}
      events={events.filter(({ id }) => !replacedIds.has(id))}
      renderLine={(event) => (
        <li key={event.id} data-actor="me">
          <p>
            {isKnown(event.kind)
              ? t(`accountLog.kinds.${event.detail.blocked ? 'blocked' : event.kind}`)
              : t('log.unknown', { kind: event.kind })}
          </p>
          <EventTime event={event} />
        </li>
      )}
    />
  );
}
