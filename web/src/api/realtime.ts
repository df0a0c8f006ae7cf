import { RealtimeClient } from '@supabase/realtime-js';
import { backend, serverUrl } from './backend.ts';

/** The client that supabase-js would make itself, following the sign-in in the same way. */
function connect(): RealtimeClient {
  const { config, supabase } = backend();
  const url = `${serverUrl(config).replace(/^http/, 'ws').replace(/\/$/, '')}/realtime/v1`;
  const client = new RealtimeClient(url, {
    params: { apikey: config.supabaseKey },
    accessToken: async () => (await supabase.auth.getSession()).data.session?.access_token ?? config.supabaseKey,
  });
  supabase.auth.onAuthStateChange((event) => {
    if (event === 'TOKEN_REFRESHED' || event === 'SIGNED_IN' || event === 'SIGNED_OUT') void client.setAuth();
  });
  return client;
}

export const realtime = connect();
