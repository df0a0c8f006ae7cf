import { Component, type ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Button } from '../ui/button.tsx';
import { Notice } from '../ui/notice.tsx';
import { Page } from '../ui/page.tsx';

interface Props {
  reason: 'startFailed' | 'crashed' | 'screenFailed';
}

export function Failure({ reason }: Props): ReactNode {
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

/** Unmounts what it holds, which also ends any sensor watch or look in there. */
export class ErrorBoundary extends Component<Props & { children: ReactNode }, { hasCrashed: boolean }> {
  override state = { hasCrashed: false };

  static getDerivedStateFromError(): { hasCrashed: boolean } {
    return { hasCrashed: true };
  }

  override render(): ReactNode {
    return this.state.hasCrashed ? <Failure reason={this.props.reason} /> : this.props.children;
  }
}
