import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Redirect } from 'wouter';
import { ExportLog } from '../../features/log/export-log.tsx';
import { PairLog } from '../../features/log/pair-log.tsx';
import type { LoggedPair } from '../../features/log/use-events.ts';
import { useForgotten } from '../../features/safety/removed-people.tsx';
import { usePartnerName } from '../../i18n/use-partner-name.ts';
import { paths } from '../../lib/paths.ts';
import { Hint } from '../../ui/layout.tsx';
import { Loading } from '../../ui/notice.tsx';
import { Page } from '../../ui/page.tsx';

export function LogScreen({ pair, backTo = paths.pair(pair.id) }: { pair: LoggedPair; backTo?: string }): ReactNode {
  const t = useTranslations('log');
  const name = usePartnerName(pair);
  return (
    <Page title={t('title', { name })} backTo={backTo}>
      <Hint>{t('intro')}</Hint>
      <PairLog pair={pair} />
      <ExportLog pair={pair} />
    </Page>
  );
}

/** The log with someone whom I have removed. */
export function RemovedLogScreen({ pairId }: { pairId?: string }): ReactNode {
  const { data, isPending } = useForgotten();
  const forgotten = data?.find(({ pair_id }) => pair_id === pairId);
  if (!forgotten) return isPending ? <Loading /> : <Redirect to={paths.safety} replace />;
  return <LogScreen pair={{ id: forgotten.pair_id, partner: forgotten.partner, share: null }} backTo={paths.safety} />;
}
