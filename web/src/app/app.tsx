import { QueryClientProvider } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { queryClient } from '../api/query-client.ts';
import { usePersonId } from '../api/session.ts';
import { UnconfirmedStops } from '../features/exposure/unconfirmed-stops.tsx';
import { Loading } from '../ui/notice.tsx';
import { SignedIn } from './signed-in.tsx';
import { SignedOut } from './signed-out.tsx';

/** Signing in happens in place, at whatever address was opened, so an invitation link is never lost. */
export function App(): ReactNode {
  const personId = usePersonId();

  return (
    <QueryClientProvider client={queryClient}>
      {!personId && <UnconfirmedStops />}
      {personId === undefined && <Loading />}
      {personId === null && <SignedOut />}
      {personId && <SignedIn key={personId} personId={personId} />}
    </QueryClientProvider>
  );
}
