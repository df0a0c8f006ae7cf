import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useAction, useDevice } from '../../bindings/use-device.ts';
import { downloadFile } from '../../lib/download.ts';
import { Button } from '../../ui/button.tsx';
import { ErrorNotice } from '../../ui/notice.tsx';
import { Section } from '../../ui/section.tsx';

export function ExportData(): ReactNode {
  const t = useTranslations('account.export');
  const device = useDevice();
  const exporting = useAction(async () => {
    const data = await device.call('export_my_data', {});
    const name = `samen-my-data-${data.exported_at.slice(0, 10)}.json`;
    downloadFile(name, 'application/json', JSON.stringify(data, null, 2));
  });
  return (
    <Section title={t('title')} intro={t('intro')}>
      <ErrorNotice error={exporting.error} />
      <Button disabled={exporting.isPending} onClick={() => exporting.mutate()}>
        {t('submit')}
      </Button>
    </Section>
  );
}
