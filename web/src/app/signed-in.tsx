import { lazy, type ReactNode, Suspense, useMemo } from 'react';
import { useLocation } from 'wouter';
import { useIsOffline } from '../api/connection.ts';
import { OverviewContext, useLiveOverview } from '../api/overview.ts';
import { usePendingStops } from '../api/stop/use-pending-stops.ts';
import { NameForm } from '../features/account/name-form.tsx';
import { useProfileLanguage } from '../features/account/use-profile-language.ts';
import { DeviceNotices } from '../features/device/device-notices.tsx';
import { ExposureBar } from '../features/exposure/exposure-bar.tsx';
import { UnknownExposure } from '../features/exposure/unknown-exposure.tsx';
import { useChoice } from '../features/notifications/choice.ts';
import { useSubscriptionOwner } from '../features/notifications/use-subscription-owner.ts';
import { SenderOffer } from '../features/sending/sender-offer.tsx';
import { SendingProvider } from '../features/sending/sending-provider.tsx';
import { paths } from '../lib/paths.ts';
import { LoadBoundary } from './failure.tsx';
import { Routes } from './routes.tsx';
import styles from './signed-in.module.css';
import { Waiting } from './waiting.tsx';

// A newcomer with an invitation link has no pair yet, and so nothing to be prompted about.
const Prompts = lazy(async () => ({ default: (await import('../features/consent/prompts.tsx')).Prompts }));
const Reminders = lazy(async () => ({ default: (await import('../features/notifications/reminders.tsx')).Reminders }));
const NotificationOffer = lazy(async () => ({
  default: (await import('../features/notifications/notification-offer.tsx')).NotificationOffer,
}));

/** The frame around every screen: who can see me on top, and the sending that goes on behind them all. */
export function SignedIn({ personId }: { personId: string }): ReactNode {
  const [path] = useLocation();
  const { overview, error } = useLiveOverview(personId, path === paths.invitation);
  const isOutOfReach = useIsOffline() || error !== null;
  const stops = usePendingStops(personId);
  useProfileLanguage(overview?.me);
  useSubscriptionOwner(personId);
  const wantsPush = useChoice(personId) === 'on';
  const mine = useMemo(
    () => (overview?.me ? { ...overview, me: overview.me, isOutOfReach } : null),
    [overview, isOutOfReach],
  );

  if (!overview) return <Waiting personId={personId} hasFailed={error !== null} error={error} />;
  if (!mine) return <NameForm />;
  const isUnknown = isOutOfReach && stops.length === 0 && !mine.pairs.some((pair) => pair.share);
  return (
    <OverviewContext value={mine}>
      <SendingProvider>
        <div className={styles.frame}>
          <header>
            {isUnknown ? <UnknownExposure /> : <ExposureBar />}
            <DeviceNotices isOutOfDate={error !== null} />
            <LoadBoundary>
              <Suspense>{mine.pairs.length > 0 && <Prompts />}</Suspense>
              <Suspense>{mine.reminders.length > 0 && <Reminders />}</Suspense>
              <Suspense>{(mine.pairs.length > 0 || wantsPush) && <NotificationOffer />}</Suspense>
            </LoadBoundary>
          </header>
          <LoadBoundary key={path}>
            <Routes />
          </LoadBoundary>
          <LoadBoundary>
            <SenderOffer />
          </LoadBoundary>
        </div>
      </SendingProvider>
    </OverviewContext>
  );
}
