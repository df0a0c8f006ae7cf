import { QueryClientProvider } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useRoute } from 'wouter';
import { queryClient } from '../api/query-client.ts';
import { usePersonId } from '../api/session.ts';
import { Welcome } from '../features/account/welcome.tsx';
import { paths } from '../lib/paths.ts';
import { Loading } from '../ui/notice.tsx';
import { SignedIn } from './signed-in.tsx';

/** Signing in happens in place, at whatever address was opened, so an invitation link is never lost. */
export function App(): ReactNode {
  const personId = usePersonId();
  const [isInvited] = useRoute(paths.invitation);

  if (personId === undefined) return <Loading />;
  return (
    <QueryClientProvider client={queryClient}>
      {personId === null ? <Welcome invited={isInvited} /> : <SignedIn key={personId} personId={personId} />}
    </QueryClientProvider>
  );
}
