import { useEffect } from 'react';
import { backend } from '../../api/backend.ts';
import { queryClient } from '../../api/query-client.ts';
import { canPush, dropBrowserSubscription, inTurn } from './browser-subscription.ts';
import { choiceOf } from './choice.ts';

/** Lets this browser hold a subscription only while someone who asked for one is signed in. */
export function useSubscriptionOwner(personId: string): void {
  useEffect(() => {
    if (!canPush()) return undefined;
    const { data } = backend().supabase.auth.onAuthStateChange((event, session) => {
      // No session at the start can also mean no connection.
      const hasLeft = event === 'SIGNED_OUT' || (session !== null && session.user.id !== personId);
      // Whatever a failure leaves here gets no pushes: the server's half ends with the sign-in.
      inTurn(async () => {
        if (hasLeft || choiceOf(personId) !== 'on') await dropBrowserSubscription();
      }).catch(() => {});
      // The sign-in may be a fresh one, which has no subscription yet.
      if (!hasLeft && event !== 'INITIAL_SESSION') void queryClient.invalidateQueries({ queryKey: ['push'] });
    });
    return () => data.subscription.unsubscribe();
  }, [personId]);
}
