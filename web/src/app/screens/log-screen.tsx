import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { Pair } from '../../api/schemas.ts';
import { ExportLog } from '../../features/log/export-log.tsx';
import { PairLog } from '../../features/log/pair-log.tsx';
import { usePartnerName } from '../../i18n/use-partner-name.ts';
import { paths } from '../../lib/paths.ts';
import { Hint } from '../../ui/layout.tsx';
import { Page } from '../../ui/page.tsx';

export function LogScreen({ pair }: { pair: Pair }): ReactNode {
  const t = useTranslations('log');
  const name = usePartnerName(pair);
  return (
    <Page title={t('title', { name })} backTo={paths.pair(pair.id)}>
      <Hint>{t('intro')}</Hint>
      <PairLog pair={pair} />
      <ExportLog pair={pair} />
    </Page>
  );
}
