import * as z from 'zod/mini';
import { isStorageUsable, storedKeys } from '../lib/storage.ts';

const SIGN_IN_KEY = /^sb-.+-auth-token$/;
const storedSignIn = z.object({ refresh_token: z.string(), user: z.object({ id: z.string() }) });

/**
 * Whose sign-in is stored under this key; without a key, under any.
 * auth-js tells that only once it has renewed an old token, which takes the server.
 */
export function storedPersonId(key = storedKeys().find(isSignInKey)): string | undefined {
  if (!isStorageUsable || key === undefined) return undefined;
  try {
    return storedSignIn.parse(JSON.parse(localStorage.getItem(key) ?? '')).user.id;
  } catch {
    return undefined;
  }
}

export function isSignInKey(key: string): boolean {
  return SIGN_IN_KEY.test(key);
}
