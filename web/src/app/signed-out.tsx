import { lazy, type ReactNode, Suspense } from 'react';
import { useRoute } from 'wouter';
import { useHistoryState } from 'wouter/use-browser-location';
import { Farewell } from '../features/account/farewell.tsx';
import { Welcome } from '../features/account/welcome.tsx';
import { paths } from '../lib/paths.ts';
import { Drafts } from '../ui/drafts.tsx';
import { Loading } from '../ui/notice.tsx';

const HelpScreen = lazy(async () => ({ default: (await import('./screens/help-screen.tsx')).HelpScreen }));

/** Help needs no account. Every other address asks for a sign-in. */
export function SignedOut(): ReactNode {
  const [hasLink] = useRoute(paths.invitation);
  const [wantsHelp] = useRoute(paths.help);
  const state = useHistoryState<{ accountDeleted?: boolean } | null>();

  if (state?.accountDeleted) return <Farewell />;
  return (
    <Drafts>
      <Suspense fallback={<Loading />}>{wantsHelp ? <HelpScreen /> : <Welcome hasLink={hasLink} />}</Suspense>
    </Drafts>
  );
}
