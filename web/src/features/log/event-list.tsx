import type { ReactNode } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import { useTimed } from '../../bindings/use-device.ts';
import type { LogEvent } from '../../device/schemas.ts';
import { Button } from '../../ui/button.tsx';
import { Card, Hint } from '../../ui/layout.tsx';
import { ErrorNotice, Loading } from '../../ui/notice.tsx';
import { daysAgo, groupByDay, localDay } from './days.ts';
import styles from './log.module.css';
import type { EventPages } from './use-events.ts';

function DayName({ atMs }: { atMs: number }): ReactNode {
  const t = useTranslations('log');
  const format = useFormatter();
  const days = useTimed((nowMs) => daysAgo(atMs, nowMs));
  if (days <= 0) return t('today');
  return days === 1 ? t('yesterday') : format.dateTime(atMs, { dateStyle: 'full' });
}

export function EventTime({ event }: { event: LogEvent }): ReactNode {
  const t = useTranslations('log');
  const format = useFormatter();
  const start = format.dateTime(event.at, { timeStyle: 'short' });
  const endMs = event.until ?? event.at;
  const end = format.dateTime(endMs, {
    timeStyle: 'short',
    dateStyle: daysAgo(event.at, endMs) ? 'medium' : undefined,
  });
  return (
    <Hint>
      <time dateTime={new Date(event.at).toISOString()}>{end === start ? start : t('period', { start, end })}</time>
    </Hint>
  );
}

interface Props {
  label: string;
  pages: EventPages;
  events: LogEvent[];
  renderLine: (event: LogEvent) => ReactNode;
  /** Puts a day's lines inside something. */
  renderDay?: (day: LogEvent[], lines: ReactNode) => ReactNode;
}

/** Log lines under the day they belong to, with a way to older ones. */
export function EventList({ label, pages, events, renderLine, renderDay = (_day, lines) => lines }: Props): ReactNode {
  const t = useTranslations('log');
  return (
    <section className={styles.days} aria-label={label}>
      {pages.isPending && <Loading />}
      {groupByDay(events).map((day) => (
        <Card key={localDay(day[0].at)}>
          <h2 className={styles.day}>
            <DayName atMs={day[0].at} />
          </h2>
          {renderDay(day, <ol className={styles.log}>{day.map(renderLine)}</ol>)}
        </Card>
      ))}
      {pages.isSuccess && events.length === 0 && !pages.hasNextPage && <Hint>{t('empty')}</Hint>}
      <ErrorNotice error={pages.error} onRetry={() => void pages.refetch()} />
      {pages.hasNextPage && (
        <Button disabled={pages.isFetchingNextPage} onClick={() => void pages.fetchNextPage()}>
          {t('older')}
        </Button>
      )}
    </section>
  );
}
