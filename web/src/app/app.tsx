import { QueryClientProvider } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { queryClient } from '../api/query-client.ts';
import { lastKnownPersonId, usePersonId } from '../api/person-id.ts';
import { useBackend } from '../api/use-backend.ts';
import { DeviceNotices } from '../features/device/device-notices.tsx';
import { UnconfirmedStops } from '../features/exposure/unconfirmed-stops.tsx';
import { Loading } from '../ui/notice.tsx';
import { SignedIn } from './signed-in.tsx';
import { SignedOut } from './signed-out.tsx';
import { Waiting } from './waiting.tsx';

/** Signing in happens in place, at whatever address was opened, so an invitation link is never lost. */
function Connected(): ReactNode {
  const personId = usePersonId();

  return (
    <QueryClientProvider client={queryClient}>
      {!personId && (
        <header>
          <UnconfirmedStops isSignedOut={personId === null} />
          <DeviceNotices />
        </header>
      )}
      {personId === undefined && <Loading />}
      {personId === null && <SignedOut />}
      {personId && <SignedIn key={personId} personId={personId} />}
    </QueryClientProvider>
  );
}

export function App({ connecting }: { connecting: Promise<void> }): ReactNode {
  const state = useBackend(connecting);
  if (state === 'connected') return <Connected />;
  return <Waiting personId={lastKnownPersonId()} hasFailed={state === 'failed'} />;
}
