import { createClient, type SupabaseClient } from '@supabase/supabase-js';
import { backend, serverUrl } from './backend.ts';

let made = 0;

/** A client whose sign-in lives in memory only, and leaves this device's own sign-in as it is. */
export function createSideClient(): SupabaseClient {
  const { config } = backend();
  return createClient(serverUrl(config), config.supabaseKey, {
    auth: {
      persistSession: false,
      autoRefreshToken: false,
      detectSessionInUrl: false,
      storageKey: `samen-side-${made++}`,
    },
  });
}
