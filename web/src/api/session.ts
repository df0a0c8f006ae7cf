import { useEffect, useState } from 'react';
import { backend } from './backend.ts';
import { queryClient } from './query-client.ts';

/** The signed-in person's id: null when signed out, undefined until that is known. */
export function usePersonId(): string | null | undefined {
  const [personId, setPersonId] = useState<string | null>();

  useEffect(() => {
    let previousId: string | null = null;
    const { data } = backend().supabase.auth.onAuthStateChange((_event, session) => {
      const id = session?.user.id ?? null;
      // Nothing of one person may stay in memory for the next.
      if (previousId !== null && id !== previousId) queryClient.clear();
      previousId = id;
      setPersonId(id);
    });
    return () => data.subscription.unsubscribe();
  }, []);

  return personId;
}
