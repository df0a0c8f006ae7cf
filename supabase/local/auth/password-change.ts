import { compare } from 'bcryptjs';
import type { Pool } from 'pg';
import { query } from '../database/database.ts';
import { authError } from './auth-error.ts';
import type { Claims } from './tokens.ts';

/** Marks a sign-in made with a typed code. For a short while it may set a password without the old one. */
export const CODE_TAG = 'code';

/** Lite ignores `current_password`, so anyone holding an unlocked phone could take the account. */
export async function requireCurrentPassword(
  pool: Pool,
  claims: Claims,
  password: string | null | undefined,
): Promise<void> {
  const [account] = await query<{ hash: string; recovering: boolean | null }>(
    pool,
    `select u.encrypted_password as hash, s.tag = $2 and s.created_at > now() - interval '15 minutes' as recovering
     from auth.sessions s join auth.users u on u.id = s.user_id where s.id = $1`,
    [claims.session_id, CODE_TAG],
  );
  if (!account) throw authError(403, 'session_not_found', 'This sign-in has ended.');
  if (account.recovering) return;
  if (!password) throw authError(400, 'current_password_required', 'The current password is required.');
  if (!(await compare(password, account.hash)))
    throw authError(400, 'current_password_invalid', 'The current password is wrong.');
}

/** Lite leaves them alive; hosted Supabase ends them itself. */
export async function endOtherSignIns(pool: Pool, claims: Claims): Promise<void> {
  await query(
    pool,
    `with kept as (update auth.sessions set tag = null where id = $2)
     delete from auth.sessions where user_id = $1 and id <> $2`,
    [claims.sub, claims.session_id],
  );
}
