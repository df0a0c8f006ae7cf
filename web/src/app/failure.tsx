import { Component, type ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Button } from '../ui/button.tsx';
import { Notice } from '../ui/notice.tsx';
import { Page } from '../ui/page.tsx';

export function Failure({ reason }: { reason: 'startFailed' | 'crashed' }): ReactNode {
  const t = useTranslations('common');
  return (
    <Page title={t('appName')}>
      <Notice>{t(reason)}</Notice>
      <Button variant="primary" onClick={() => location.reload()}>
        {t('reload')}
      </Button>
    </Page>
  );
}

/** Replaces the whole app, which also ends its sensor watch and its look. */
export class ErrorBoundary extends Component<{ children: ReactNode }, { hasCrashed: boolean }> {
  override state = { hasCrashed: false };

  static getDerivedStateFromError(): { hasCrashed: boolean } {
    return { hasCrashed: true };
  }

  override render(): ReactNode {
    return this.state.hasCrashed ? <Failure reason="crashed" /> : this.props.children;
  }
}
