import { domainToASCII, domainToUnicode } from 'node:url';
import type { HTTPException } from 'hono/http-exception';
import type { Pool } from 'pg';
import { query } from '../database/database.ts';
import { authError } from './auth-error.ts';

// Letters of any script, as RFC 6531 allows. No quoted forms, and nothing that cannot be seen.
const WORD = String.raw`[^\s\p{C}@."(),:;<>[\]\\]+`;
const ADDRESS = new RegExp(String.raw`^(${WORD}(?:\.${WORD})*)@([^\s@%/\\?#:]+)$`, 'u');
const ASCII_DOMAIN = /^((?!-)[\w-]{1,63}(?<!-)\.)+[a-z][a-z\d-]{0,62}(?<!-)$/;

export function invalidAddress(): HTTPException {
  return authError(400, 'email_address_invalid', 'Mail cannot be sent to this address.');
}

/** `a@bücher.example` and `a@xn--bcher-kva.example` are one mailbox, and browsers differ in which they send. */
export function spellingsOf(typed: string): { ascii: string; unicode: string } | null {
  const [, mailbox, domain = ''] = ADDRESS.exec(typed.normalize()) ?? [];
  const asciiDomain = domainToASCII(domain);
  if (!mailbox || !ASCII_DOMAIN.test(asciiDomain)) return null;
  const ascii = `${mailbox}@${asciiDomain}`;
  if (Buffer.byteLength(mailbox) > 64 || Buffer.byteLength(ascii) > 254) return null;
  return { ascii, unicode: `${mailbox}@${domainToUnicode(asciiDomain)}` };
}

/** The spelling that an account has, or that a new one gets. Undefined for a malformed address without an account. */
export async function storedSpelling(pool: Pool, typed: string): Promise<string | undefined> {
  const spellings = spellingsOf(typed);
  const [account] = await query<{ email: string }>(
    pool,
    'select email from auth.users where email in ($1, $2, $3) order by email = $1 desc limit 1',
    [typed, spellings?.ascii, spellings?.unicode],
  );
  return account?.email ?? (typed === spellings?.ascii ? typed : spellings?.unicode);
}

/** A domain always has an ASCII spelling. The part before it has none, and not every mail server takes that. */
export function needsInternationalMail(address: string): boolean {
  return /\P{ASCII}.*@/u.test(address);
}
