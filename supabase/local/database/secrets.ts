import { randomBytes } from 'node:crypto';
import type { Pool } from 'pg';
import { query } from './database.ts';

/** Made on the first start and kept in the database, so that every server on it has the same one. */
export async function loadSecret(pool: Pool, name: string): Promise<string> {
  const [stored] = await query<{ value: string }>(
    pool,
    `insert into local.secrets as secret values ($1, $2)
     on conflict (name) do update set value = secret.value returning value`,
    [name, randomBytes(32).toString('hex')],
  );
  if (!stored) throw new Error(`The secret "${name}" was not stored.`);
  return stored.value;
}
