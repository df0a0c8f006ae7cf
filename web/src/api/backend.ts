import { createClient, type SupabaseClient } from '@supabase/supabase-js';
import { isStorageUsable } from '../lib/storage.ts';
import { type Config, fetchConfig } from './config.ts';

interface Backend {
  config: Config;
  supabase: SupabaseClient;
  /** Where local storage holds the sign-in. */
  signInKey: string;
}

let connected: Backend | undefined;

export function serverUrl(config: Config): string {
  return config.supabaseUrl ?? location.origin;
}

/** The server's address for another device or app, to which `localhost` means nothing. */
export function publicServerUrl(config: Config): string {
  return config.supabaseUrl ?? config.publicUrl ?? location.origin;
}

/**
 * A call may be under way while this device moves to a fresh sign-in. Its refusal concerns the former one,
 * and would sign out the fresh one, so it counts as lost.
 */
async function fetchAsCurrentSignIn(input: RequestInfo | URL, init?: RequestInit): Promise<Response> {
  const response = await fetch(input, init);
  if (response.status !== 401 || !response.url.includes('/rest/v1/')) return response;
  const { session } = (await backend().supabase.auth.getSession()).data;
  if (!session || new Headers(init?.headers).get('Authorization') === `Bearer ${session.access_token}`) return response;
  throw new TypeError('The sign-in was replaced during the call.');
}

export async function connectBackend(): Promise<void> {
  const config = await fetchConfig();
  if (connected) return;
  const signInKey = `sb-${new URL(serverUrl(config)).hostname.split('.')[0]}-auth-token`;
  const supabase = createClient(serverUrl(config), config.supabaseKey, {
    global: { fetch: fetchAsCurrentSignIn },
    auth: {
      // The fragment holds invitations. A link must never sign someone in to another's account.
      detectSessionInUrl: false,
      // Otherwise it announces a sign-in to other tabs, which cannot read it.
      persistSession: isStorageUsable,
      storageKey: signInKey,
    },
  });
  connected = { config, supabase, signInKey };
  window.addEventListener('online', forgetFailedRefresh, { capture: true });
}

export function backend(): Backend {
  if (!connected) throw new Error('The back end is used before connectBackend() has finished.');
  return connected;
}

/** auth-js repeats a failed token refresh from memory for 60 s, and has no public way to try again. */
export function forgetFailedRefresh(): void {
  Reflect.set(backend().supabase.auth, 'lastRefreshFailure', null);
}
