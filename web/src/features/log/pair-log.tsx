import { type ReactNode, useEffect, useState } from 'react';
import { useTranslations } from 'use-intl';
import { useOverview } from '../../bindings/use-device.ts';
import { Choice } from '../../ui/choice.tsx';
import { EventList, EventTime } from './event-list.tsx';
import styles from './log.module.css';
import { type LoggedPair, useEvents } from './use-events.ts';
import { useSentences } from './use-sentences.ts';

const PAGE_SIZE = 50;
const ENOUGH_LINES = 10;
const FILTERS = ['all', 'looks', 'decisions'] as const;

export function PairLog({ pair }: { pair: LoggedPair }): ReactNode {
  const t = useTranslations('log');
  const { me } = useOverview();
  const { sentence, receipt } = useSentences(pair);
  const [filter, setFilter] = useState<(typeof FILTERS)[number]>('all');
  const pages = useEvents(pair, PAGE_SIZE);
  const events = (pages.data?.pages.flat() ?? []).filter(
    ({ kind }) => filter === 'all' || (kind === 'looked') === (filter === 'looks'),
  );

  // Months of looks can lie between two decisions, and a filter must not seem empty because of them.
  const needsMore = events.length < ENOUGH_LINES && pages.hasNextPage && !pages.isFetching && !pages.isError;
  const { fetchNextPage, data } = pages;
  useEffect(() => {
    if (needsMore) void fetchNextPage();
  }, [needsMore, fetchNextPage, data]);

  return (
    <>
      <Choice
        legend={t('show')}
        options={FILTERS.map((value) => ({ value, label: t(`filter.${value}`) }))}
        value={filter}
        onChange={setFilter}
        compact
      />
      <EventList
        label={t('open')}
        pages={pages}
        events={events}
        renderLine={(event) => (
          <li key={event.id} data-actor={event.actor_id && (event.actor_id === me.id ? 'me' : 'partner')}>
            <p>{sentence(event)}</p>
            <EventTime event={event} />
            {event.detail.receipt && <p className={styles.receipt}>{receipt(event).join(' ')}</p>}
          </li>
        )}
      />
    </>
  );
}
