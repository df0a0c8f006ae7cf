import { fileURLToPath } from 'node:url';
import type { Plugin } from 'vite';

const LEFT_OUT = new Set(['@supabase/storage-js', '@supabase/functions-js', '@supabase/realtime-js']);
const STAND_INS = fileURLToPath(new URL('../src/api/left-out-clients.ts', import.meta.url));

/** Gives supabase-js, and only it, stand-ins for the clients that a first load has no use for. */
export function slimSupabase(): Plugin {
  return {
    name: 'slim-supabase',
    enforce: 'pre',
    resolveId: (id, importer) => (LEFT_OUT.has(id) && importer?.includes('/@supabase/supabase-js/') ? STAND_INS : null),
  };
}
