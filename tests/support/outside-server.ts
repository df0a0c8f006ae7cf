import pg from 'pg';
import { sqlTools } from './server.ts';

/**
 * The Supabase project in TEST_SUPABASE_URL, TEST_SUPABASE_KEY and TEST_SUPABASE_DB_URL, if any.
 * The database tests erase everything in it.
 */
export function outsideServer() {
  const { TEST_SUPABASE_URL: url, TEST_SUPABASE_KEY: key, TEST_SUPABASE_DB_URL: connectionString } = process.env;
  if (!url) return null;
  if (!key || !connectionString) throw new Error('TEST_SUPABASE_URL needs TEST_SUPABASE_KEY and TEST_SUPABASE_DB_URL.');
  const pool = new pg.Pool({ connectionString });
  const tools = sqlTools(pool);
  return { url, key, pool, embedded: false, ...tools, close: () => tools.resetClock().finally(() => pool.end()) };
}
