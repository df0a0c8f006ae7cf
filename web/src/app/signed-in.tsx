import { lazy, type ReactNode, Suspense, useMemo } from 'react';
import { useTranslations } from 'use-intl';
import { useLocation } from 'wouter';
import { OverviewContext, useLiveOverview } from '../api/overview.ts';
import { NameForm } from '../features/account/name-form.tsx';
import { useProfileLanguage } from '../features/account/use-profile-language.ts';
import { ExposureBar } from '../features/exposure/exposure-bar.tsx';
import { UnconfirmedStops } from '../features/exposure/unconfirmed-stops.tsx';
import { SenderOffer } from '../features/sending/sender-offer.tsx';
import { SendingProvider } from '../features/sending/sending-provider.tsx';
import { ErrorNotice, Loading } from '../ui/notice.tsx';
import { Page } from '../ui/page.tsx';
import { ErrorBoundary } from './failure.tsx';
import { Routes } from './routes.tsx';
import styles from './signed-in.module.css';

// A newcomer with an invitation link has no pair yet, and so nothing to be prompted about.
const Prompts = lazy(async () => ({ default: (await import('../features/consent/prompts.tsx')).Prompts }));

/** The frame around every screen: who can see me on top, and the sending that goes on behind them all. */
export function SignedIn({ personId }: { personId: string }): ReactNode {
  const t = useTranslations('common');
  const [path] = useLocation();
  const { overview, error } = useLiveOverview(personId);
  useProfileLanguage(overview?.me);
  const mine = useMemo(() => (overview?.me ? { ...overview, me: overview.me } : null), [overview]);

  if (!overview) {
    return (
      <>
        <UnconfirmedStops personId={personId} />
        <Page>{error ? <ErrorNotice error={error} /> : <Loading />}</Page>
      </>
    );
  }
  if (!mine) return <NameForm />;
  return (
    <OverviewContext value={mine}>
      <SendingProvider>
        <div className={styles.frame}>
          <header>
            <ExposureBar />
            {error && <output className={styles.outOfDate}>{t('outOfDate')}</output>}
            <ErrorBoundary reason="screenFailed">
              <Suspense>{mine.pairs.length > 0 && <Prompts />}</Suspense>
            </ErrorBoundary>
          </header>
          <ErrorBoundary key={path} reason="screenFailed">
            <Routes />
          </ErrorBoundary>
          <ErrorBoundary reason="screenFailed">
            <SenderOffer />
          </ErrorBoundary>
        </div>
      </SendingProvider>
    </OverviewContext>
  );
}
