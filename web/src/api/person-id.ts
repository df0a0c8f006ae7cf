import { useEffect, useState } from 'react';
import { backend } from './backend.ts';
import { queryClient } from './query-client.ts';
import { storedPersonId } from './stored-sign-in.ts';

let lastKnownId: string | null | undefined;

/** Who was signed in last, for screens that stand in for the app. It needs no server. */
export function lastKnownPersonId(): string | undefined {
  return lastKnownId === undefined ? storedPersonId() : (lastKnownId ?? undefined);
}

/** The signed-in person's id: null when signed out, undefined until that is known. */
export function usePersonId(): string | null | undefined {
  const [personId, setPersonId] = useState<string | null | undefined>(() => storedPersonId(backend().signInKey));

  useEffect(() => {
    const { supabase, signInKey } = backend();
    let previousId = storedPersonId(signInKey) ?? null;
    const { data } = supabase.auth.onAuthStateChange((event, session) => {
      // A token that could not be renewed for lack of a connection is reported as none, yet nobody signed out.
      const id = session?.user.id ?? (event === 'INITIAL_SESSION' ? storedPersonId(signInKey) : null) ?? null;
      // Nothing of one person may stay in memory for the next.
      if (previousId !== null && id !== previousId) queryClient.clear();
      previousId = lastKnownId = id;
      setPersonId(id);
    });
    return () => data.subscription.unsubscribe();
  }, []);

  return personId;
}
