import { createClient, type SupabaseClient } from '@supabase/supabase-js';
import { backend } from './backend.ts';

let made = 0;

/** A client whose sign-in lives in memory only, and leaves this device's own sign-in as it is. */
export function createSideClient(): SupabaseClient {
  const { config } = backend();
  return createClient(config.supabaseUrl ?? location.origin, config.supabaseKey, {
    auth: {
      persistSession: false,
      autoRefreshToken: false,
      detectSessionInUrl: false,
      storageKey: `samen-side-${made++}`,
    },
  });
}
