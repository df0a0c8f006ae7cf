import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useHistoryState } from 'wouter/use-browser-location';
import { Helplines } from '../../features/safety/helplines.tsx';
import { Limits, WhatShows, WhoElseKnows } from '../../features/safety/privacy.tsx';
import { paths } from '../../lib/paths.ts';
import { Hint, Stack } from '../../ui/layout.tsx';
import { Columns, Page } from '../../ui/page.tsx';

export function HelpScreen(): ReactNode {
  const t = useTranslations('help');
  const state = useHistoryState<{ backTo?: string } | null>();
  return (
    <Page wide title={t('title')} backTo={state?.backTo ?? paths.home}>
      <Columns>
        <Stack>
          <WhatShows />
          <WhoElseKnows />
          <Limits />
        </Stack>
        <Stack>
          <Helplines />
          <Hint>
            <a href="/third-party-notices.txt" target="_blank">
              {t('licences')}
            </a>
          </Hint>
        </Stack>
      </Columns>
    </Page>
  );
}
