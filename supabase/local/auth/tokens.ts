import { errors, jwtVerify } from 'jose';
import { z } from 'zod';

const claimsSchema = z.object({
  sub: z.guid(),
  session_id: z.guid(),
  role: z.literal('authenticated'),
  exp: z.number(),
});

export type Claims = z.infer<typeof claimsSchema>;
export type VerifyToken = (token: string | undefined) => Promise<Claims | 'expired' | 'invalid'>;

/** supabase-js needs a key. This one grants nothing: only a person's own token does. */
export const PUBLIC_KEY = 'samen-public';

export function bearerToken(authorization: string | undefined): string | undefined {
  return /^bearer (.+)$/i.exec(authorization ?? '')?.[1];
}

export async function createTokenVerifier(secret: string): Promise<VerifyToken> {
  const algorithm = { name: 'HMAC', hash: 'SHA-256' };
  const key = await crypto.subtle.importKey('raw', new TextEncoder().encode(secret), algorithm, false, ['verify']);
  return async (token = '') => {
    try {
      return claimsSchema.parse((await jwtVerify(token, key, { algorithms: ['HS256'] })).payload);
    } catch (error) {
      return error instanceof errors.JWTExpired ? 'expired' : 'invalid';
    }
  };
}
