import { createClient, type SupabaseClient } from '@supabase/supabase-js';
import { type Config, fetchConfig } from './config.ts';

interface Backend {
  config: Config;
  supabase: SupabaseClient;
}

let connected: Backend | undefined;

export async function connectBackend(): Promise<void> {
  const config = await fetchConfig();
  const supabase = createClient(config.supabaseUrl ?? location.origin, config.supabaseKey, {
    // The fragment holds invitations. A link must never sign someone in to another's account.
    auth: { detectSessionInUrl: false },
  });
  connected = { config, supabase };
}

export function backend(): Backend {
  if (!connected) throw new Error('The back end is used before connectBackend() has finished.');
  return connected;
}
