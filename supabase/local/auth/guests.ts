// Anonymous sign-in, and a guest's first address, as hosted Supabase does them. Lite has only the columns.
import { randomBytes } from 'node:crypto';
import type { Pool } from 'pg';
import { z } from 'zod';
import { query } from '../database/database.ts';
import { errorCode } from '../errors.ts';
import { authError } from './auth-error.ts';
import { CODE_LIFETIME_S, hashOfCode, newCode } from './codes.ts';
import type { Claims } from './tokens.ts';

const UNIQUE_VIOLATION = '23505';

function addressInUse(): Error {
  return authError(422, 'email_exists', 'This address belongs to another account.');
}

export async function createGuest(pool: Pool, metadata: object): Promise<string> {
  const id = crypto.randomUUID();
  await query(
    pool,
    'insert into auth.users (id, is_anonymous, raw_user_meta_data, created_at) values ($1, true, $2, private.now())',
    [id, JSON.stringify(metadata)],
  );
  return id;
}

/** Returns the refresh token of a new sign-in, for which Lite then gives a session. */
export async function createSignIn(pool: Pool, personId: string, userAgent: string | undefined): Promise<string> {
  const token = randomBytes(24).toString('base64url');
  await query(
    pool,
    `with sign_in as (
       insert into auth.sessions (id, user_id, aal, user_agent) values (gen_random_uuid(), $1, 'aal1', $2) returning *)
     insert into auth.refresh_tokens (id, token, user_id, session_id) select gen_random_uuid(), $3, user_id, id from sign_in`,
    [personId, userAgent, token],
  );
  return token;
}

const userReply = z.looseObject({ email: z.literal('') });
const sessionReply = z.looseObject({ user: userReply });

/** Lite calls nobody anonymous. Here only guests have no address. */
export async function markingGuests(response: Response): Promise<Response> {
  if (response.status !== 200) return response;
  const reply: unknown = await response.json();
  const [session, user] = [sessionReply.safeParse(reply).data, userReply.safeParse(reply).data];
  if (session) return Response.json({ ...session, user: { ...session.user, is_anonymous: true } });
  return Response.json(user ? { ...user, is_anonymous: true } : reply);
}

export async function isGuest(pool: Pool, claims: Claims): Promise<boolean> {
  const [account] = await query<{ is_anonymous: boolean }>(
    pool,
    'select is_anonymous from auth.sessions s join auth.users u on u.id = s.user_id where s.id = $1',
    [claims.session_id],
  );
  if (!account) throw authError(403, 'session_not_found', 'This sign-in has ended.');
  return account.is_anonymous;
}

export async function requireFreeAddress(pool: Pool, email: string): Promise<void> {
  const owners = await query(pool, 'select from auth.users where email = $1 and email_confirmed_at is not null', [
    email,
  ]);
  if (owners.length > 0) throw addressInUse();
}

/** Returns the code that confirms this address for this guest. It voids their earlier one. */
export async function issueAddressCode(pool: Pool, guestId: string, email: string): Promise<string> {
  const code = newCode();
  await query(
    pool,
    'update auth.users set email_change = $2, email_change_token_new = $3, email_change_sent_at = now() where id = $1',
    [guestId, email, hashOfCode(email, code)],
  );
  return code;
}

/** Makes the guest who was given this code an ordinary account with this address, and returns their id. */
export async function confirmAddress(pool: Pool, email: string, code: string): Promise<string> {
  const holder = `is_anonymous and email_change = $1 and email_change_token_new = $2
    and email_change_sent_at > now() - make_interval(secs => ${CODE_LIFETIME_S})`;
  const values = [email, hashOfCode(email, code)];
  // A sign-up with this address that was never confirmed gives way.
  await query(
    pool,
    `delete from auth.users where email = $1 and email_confirmed_at is null and exists (select from auth.users where ${holder})`,
    values,
  );
  const [kept] = await query<{ user_id: string }>(
    pool,
    `with kept as (
       update auth.users set email = email_change, email_confirmed_at = now(), is_anonymous = false, updated_at = now(),
         email_change = null, email_change_token_new = null, raw_app_meta_data = '{"provider": "email", "providers": ["email"]}'
       where ${holder} returning id, email)
     insert into auth.identities (id, provider, provider_id, user_id, identity_data)
     select gen_random_uuid(), 'email', id, id, jsonb_build_object('sub', id, 'email', email, 'email_verified', true) from kept
     returning user_id`,
    values,
  ).catch((error: unknown) => {
    throw errorCode(error) === UNIQUE_VIOLATION ? addressInUse() : error;
  });
  if (!kept) throw authError(403, 'otp_expired', 'This code is wrong, or has expired.');
  return kept.user_id;
}
