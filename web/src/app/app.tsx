import type { ReactNode } from 'react';
import { useSnapshot } from '../bindings/use-device.ts';
import { DeviceNotices } from '../features/device/device-notices.tsx';
import { UnconfirmedNos } from '../features/exposure/unconfirmed-nos.tsx';
import { SignedIn } from './signed-in.tsx';
import { SignedOut } from './signed-out.tsx';
import { Waiting } from './waiting.tsx';

/** Signing in happens in place, at whatever address was opened, so an invitation link is never lost. */
export function App(): ReactNode {
  const isConnected = useSnapshot(({ config }) => config !== null);
  const personId = useSnapshot(({ signIn }) => signIn?.personId);
  if (!isConnected) return <Waiting />;
  if (personId) return <SignedIn key={personId} />;
  return (
    <>
      <header>
        <UnconfirmedNos />
        <DeviceNotices />
      </header>
      <SignedOut />
    </>
  );
}
