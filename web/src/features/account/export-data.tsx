import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Button } from '../../ui/button.tsx';
import { ErrorNotice } from '../../ui/notice.tsx';
import { Section } from '../../ui/section.tsx';
import { downloadMyData } from './own-account.ts';

export function ExportData(): ReactNode {
  const t = useTranslations('account.export');
  const exporting = useMutation({ mutationFn: downloadMyData });
  return (
    <Section title={t('title')} intro={t('intro')}>
      <ErrorNotice error={exporting.error} />
      <Button disabled={exporting.isPending} onClick={() => exporting.mutate()}>
        {t('submit')}
      </Button>
    </Section>
  );
}
