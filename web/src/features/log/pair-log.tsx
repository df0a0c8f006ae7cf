import { useInfiniteQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useOverview } from '../../api/overview.ts';
import { rpc } from '../../api/rpc.ts';
import type { Pair } from '../../api/schemas.ts';
import { usePartnerName } from '../../i18n/use-partner-name.ts';
import { Button } from '../../ui/button.tsx';
import { Card } from '../../ui/layout.tsx';
import { ErrorNotice, Loading } from '../../ui/notice.tsx';
import { LogLine } from './log-line.tsx';
import styles from './log.module.css';

const PAGE_SIZE = 50;
const OPEN_LOOK_REFETCH_MS = 30_000;

export function PairLog({ pair }: { pair: Pair }): ReactNode {
  const t = useTranslations('log');
  const { me } = useOverview();
  const name = usePartnerName(pair);
  const log = useInfiniteQuery({
    queryKey: ['events', pair.id],
    queryFn: ({ pageParam }: { pageParam: number | null }) =>
      rpc('list_events', { pair_id: pair.id, before_id: pageParam, max_count: PAGE_SIZE }),
    initialPageParam: null,
    getNextPageParam: (page) => page[PAGE_SIZE - 1]?.id,
    // A look grows longer without a ping.
    refetchInterval: pair.share?.partner_is_looking ? OPEN_LOOK_REFETCH_MS : false,
  });

  return (
    <>
      {log.isPending && <Loading />}
      {log.data && (
        <Card>
          <ol className={styles.log} aria-label={t('open')}>
            {log.data.pages.flat().map((event) => (
              <LogLine key={event.id} event={event} myId={me.id} name={name} />
            ))}
          </ol>
        </Card>
      )}
      <ErrorNotice error={log.error} />
      {log.hasNextPage && (
        <Button disabled={log.isFetchingNextPage} onClick={() => void log.fetchNextPage()}>
          {t('older')}
        </Button>
      )}
    </>
  );
}
