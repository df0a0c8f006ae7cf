import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { navigate } from 'wouter/use-browser-location';
import { paths } from '../../lib/paths.ts';
import { Button } from '../../ui/button.tsx';
import { Card } from '../../ui/layout.tsx';
import { Page } from '../../ui/page.tsx';

export function Farewell(): ReactNode {
  const t = useTranslations('account.deletion');
  return (
    <Page title={t('doneTitle')}>
      <Card>
        <p>{t('done')}</p>
        <Button onClick={() => navigate(paths.home, { replace: true })}>{t('toStart')}</Button>
      </Card>
    </Page>
  );
}
