import { errors, jwtVerify } from 'jose';
import { z } from 'zod';

const MAX_REMEMBERED_TOKENS = 10_000;

const claimsSchema = z.object({
  sub: z.guid(),
  session_id: z.guid(),
  role: z.literal('authenticated'),
  exp: z.number(),
});

/** Samen issues no service token. An operator who runs the Edge Functions elsewhere can sign one. */
const callerSchema = z.union([claimsSchema, z.object({ role: z.literal('service_role') })]);

export type Claims = z.infer<typeof claimsSchema>;
export type Caller = z.infer<typeof callerSchema>;
export type VerifyToken<Holder = Claims> = (token: string | undefined) => Promise<Holder | 'expired' | 'invalid'>;

/** supabase-js needs a key. This one grants nothing: only a person's own token does. */
export const PUBLIC_KEY = 'samen-public';

export function bearerToken(authorization: string | undefined): string | undefined {
  return /^bearer (.+)$/i.exec(authorization ?? '')?.[1];
}

/** Checks each token's signature only once. Its expiry is checked on every call, and the database checks for a sign-out. */
function remembering(verify: VerifyToken<Caller>): VerifyToken<Caller> {
  const verified = new Map<string | undefined, Claims>();
  return async (token) => {
    const known = verified.get(token);
    if (known && known.exp * 1000 > Date.now()) return known;
    const caller = await verify(token);
    if (verified.size >= MAX_REMEMBERED_TOKENS) verified.clear();
    if (typeof caller === 'object' && caller.role === 'authenticated') verified.set(token, caller);
    return caller;
  };
}

export async function createTokenVerifiers(
  secret: string,
): Promise<{ verifyToken: VerifyToken; verifyCaller: VerifyToken<Caller> }> {
  const algorithm = { name: 'HMAC', hash: 'SHA-256' };
  const key = await crypto.subtle.importKey('raw', new TextEncoder().encode(secret), algorithm, false, ['verify']);

  function verifier<Holder>(schema: z.ZodType<Holder>): VerifyToken<Holder> {
    return async (token = '') => {
      try {
        return schema.parse((await jwtVerify(token, key, { algorithms: ['HS256'] })).payload);
      } catch (error) {
        return error instanceof errors.JWTExpired ? 'expired' : 'invalid';
      }
    };
  }

  return { verifyToken: verifier(claimsSchema), verifyCaller: remembering(verifier(callerSchema)) };
}
