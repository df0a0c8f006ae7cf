import { Component, type ReactNode, useLayoutEffect } from 'react';
import { useTranslations } from 'use-intl';
import { useDevice, useSnapshot } from '../bindings/use-device.ts';
import { LastResortStop } from '../features/device/last-resort-stop.tsx';
import { ReloadButtons } from '../features/device/reload-buttons.tsx';
import { UnconfirmedNos } from '../features/exposure/unconfirmed-nos.tsx';
import { NameMark } from '../ui/name-mark.tsx';
import { Notice } from '../ui/notice.tsx';
import { Page } from '../ui/page.tsx';

const failedLoads = new Set<unknown>();
window.addEventListener('vite:preloadError', ({ payload }) => failedLoads.add(payload));

function Crashed(): ReactNode {
  const t = useTranslations();
  const device = useDevice();
  const isSignedIn = useSnapshot(({ signIn }) => signIn !== null);
  // This screen cannot say who sees me, so nobody gets a new position.
  useLayoutEffect(() => device.holdBack(), [device]);
  return (
    <>
      <header aria-live="polite">
        <UnconfirmedNos />
      </header>
      <Page>
        <NameMark />
        <h1>{t('device.crashedTitle')}</h1>
        <Notice>{t(isSignedIn ? 'device.crashed' : 'device.crashedSignedOut')}</Notice>
        <ReloadButtons offersClearing />
        {isSignedIn && <LastResortStop />}
      </Page>
    </>
  );
}

function NotLoaded(): ReactNode {
  const t = useTranslations('common');
  return (
    <Page title={t('appName')}>
      <Notice>{t('screenFailed')}</Notice>
      <ReloadButtons />
    </Page>
  );
}

interface State {
  failure: { error: unknown } | null;
}

/** Unmounts the whole app after a render error. */
export class CrashBoundary extends Component<{ children: ReactNode }, State> {
  override state: State = { failure: null };

  static getDerivedStateFromError(error: unknown): State {
    return { failure: { error } };
  }

  override render(): ReactNode {
    return this.state.failure ? <Crashed /> : this.props.children;
  }
}

/** A part that could not be fetched leaves the rest running. Any other error is a crash. */
export class LoadBoundary extends CrashBoundary {
  override render(): ReactNode {
    const { failure } = this.state;
    if (!failure) return this.props.children;
    if (!failedLoads.has(failure.error)) throw failure.error;
    return <NotLoaded />;
  }
}
