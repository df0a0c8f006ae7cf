import type { ReactNode } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import type { LogEvent } from '../../api/schemas.ts';
import { useServerNowMs } from '../../api/server-clock.ts';
import { useDurationText } from '../../i18n/use-duration-text.ts';
import { Hint } from '../../ui/layout.tsx';

const PLAIN_KINDS = [
  'paired',
  'proposed',
  'accepted',
  'declined',
  'withdrawn',
  'replaced',
  'paused',
  'resumed',
  'looked',
  'stopped',
  'unpaired',
  'lapsed',
  'expired',
] as const;

function sentenceKey({ kind, detail }: LogEvent): (typeof PLAIN_KINDS)[number] | 'exact' | 'approximate' | 'unknown' {
  if (kind === 'precision_changed') return detail.precision ?? 'unknown';
  return PLAIN_KINDS.find((plain) => plain === kind) ?? 'unknown';
}

export function LogLine({ event, myId, name }: { event: LogEvent; myId: string; name: string }): ReactNode {
  const t = useTranslations('log');
  const format = useFormatter();
  const nowMs = useServerNowMs();
  const duration = useDurationText()(event.detail.duration_s ?? 0);
  const actor = event.actor_id === myId ? 'me' : 'partner';
  const locatedIds = event.detail.located_ids;
  const start = format.dateTime(event.at, { dateStyle: 'medium', timeStyle: 'short' });
  // An open look's `until` lies ahead, and a log tells only what has happened.
  const end = event.until ? format.dateTime(Math.min(event.until, nowMs), { timeStyle: 'short' }) : null;

  return (
    <li data-actor={actor}>
      <p>
        {t(sentenceKey(event), { actor, name, duration, kind: event.kind })}
        {locatedIds?.length === 1 && ` ${t(locatedIds[0] === myId ? 'onlyMe' : 'onlyPartner', { name })}`}
      </p>
      <Hint>
        <time dateTime={new Date(event.at).toISOString()}>
          {end && !start.endsWith(end) ? t('period', { start, end }) : start}
        </time>
      </Hint>
    </li>
  );
}
