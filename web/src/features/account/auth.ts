import type { AuthError } from '@supabase/supabase-js';
import { navigate } from 'wouter/use-browser-location';
import { ApiError } from '../../api/api-error.ts';
import { backend } from '../../api/backend.ts';
import { refetchState } from '../../api/query-client.ts';
import { rpc } from '../../api/rpc.ts';
import { invitationPath } from './invitation-path.ts';
import { keepName } from './kept-name.ts';

export interface Credentials {
  name: string;
  email: string;
  password: string;
  /** Only for a server that asks for it: hosted Supabase would store it with the account. */
  invitation?: string;
}

export const SIGN_UP_KEY = ['sign-up'];

export function toApiError(error: AuthError): ApiError {
  return new ApiError(error.code ?? 'unknown', error.status ?? 0);
}

export async function saveName(name: string): Promise<void> {
  await rpc('set_profile', { display_name: name });
  await refetchState();
}

/** Fails with `email_not_confirmed` when the server has mailed a code that must be typed first. */
export async function signUp({ name, email, password, invitation }: Credentials, locale: string): Promise<void> {
  const options = { data: { locale: new Intl.Locale(locale).language, invitation } };
  const { data, error } = await backend().supabase.auth.signUp({ email, password, options });
  if (error) throw toApiError(error);
  if (invitation) navigate(invitationPath(invitation), { replace: true });
  if (data.session) return saveName(name);
  keepName(email, name);
  throw new ApiError('email_not_confirmed', 400);
}

export async function signIn({ email, password }: Credentials): Promise<void> {
  const { error } = await backend().supabase.auth.signInWithPassword({ email, password });
  if (error) throw toApiError(error);
}
