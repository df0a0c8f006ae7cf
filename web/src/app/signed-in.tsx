import { lazy, type ReactNode, Suspense, useEffect } from 'react';
import { useLocation } from 'wouter';
import { useMyOverview, useSnapshot, OverviewContext } from '../bindings/use-device.ts';
import { NameForm } from '../features/account/name-form.tsx';
import { useProfileLanguage } from '../features/account/use-profile-language.ts';
import { DeviceNotices } from '../features/device/device-notices.tsx';
import { ExposureBar } from '../features/exposure/exposure-bar.tsx';
import { useChoice } from '../features/notifications/choice.ts';
import { SenderOffer } from '../features/sending/sender-offer.tsx';
import { Drafts } from '../ui/drafts.tsx';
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

/** The frame around every screen: who can see me on top. */
export function SignedIn({ personId }: { personId: string }): ReactNode {
  const [path] = useLocation();
  const hasOverview = useSnapshot(({ overview }) => overview !== null);
  const isOutOfDate = useSnapshot(({ failure }) => failure !== null);
  const mine = useMyOverview();
  useProfileLanguage(mine?.me);
  const wantsPush = useChoice(personId) === 'on';
  const hasPairs = Boolean(mine?.pairs.length);
  // Unasked, a browser may erase the sign-in and its undelivered no's. Plain HTTP cannot ask.
  useEffect(() => void (hasPairs && isSecureContext && navigator.storage.persist().catch(() => {})), [hasPairs]);

  if (!hasOverview) return <Waiting />;
  if (!mine) return <NameForm />;
  return (
    <OverviewContext value={mine}>
      <div className={styles.frame}>
        <header>
          <ExposureBar />
          <DeviceNotices isOutOfDate={isOutOfDate} />
          <LoadBoundary>
            <Suspense>{hasPairs && <Prompts />}</Suspense>
            <Suspense>{mine.reminders.length > 0 && <Reminders />}</Suspense>
            <Suspense>{(hasPairs || wantsPush) && <NotificationOffer />}</Suspense>
          </LoadBoundary>
        </header>
        <Drafts perScreen>
          <LoadBoundary key={path}>
            <Routes />
          </LoadBoundary>
        </Drafts>
        <LoadBoundary>
          <SenderOffer />
        </LoadBoundary>
      </div>
    </OverviewContext>
  );
}
