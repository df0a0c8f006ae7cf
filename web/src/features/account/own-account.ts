import type { SupabaseClient } from '@supabase/supabase-js';
import { navigate } from 'wouter/use-browser-location';
import { ApiError } from '../../api/api-error.ts';
import { backend } from '../../api/backend.ts';
import { refetchState } from '../../api/query-client.ts';
import { rpc } from '../../api/rpc.ts';
import { createSideClient } from '../../api/side-client.ts';
import { downloadFile } from '../../lib/download.ts';
import { paths } from '../../lib/paths.ts';
import { toApiError } from './auth.ts';

export async function myEmail(): Promise<string> {
  const { data, error } = await backend().supabase.auth.getSession();
  if (error) throw toApiError(error);
  if (!data.session?.user.email) throw new ApiError('signed_out', 401);
  return data.session.user.email;
}

export async function changePassword({ current, password }: { current: string; password: string }): Promise<void> {
  const { error } = await backend().supabase.auth.updateUser({ password, current_password: current });
  if (error) throw toApiError(error);
  void refetchState();
}

export async function downloadMyData(): Promise<void> {
  const data = await rpc('export_my_data', {});
  downloadFile(
    `samen-my-data-${data.exported_at.slice(0, 10)}.json`,
    'application/json',
    JSON.stringify(data, null, 2),
  );
}

/** A fresh sign-in beside this device's own, which may be the sender and must outlive a failure. */
export async function signInOnTheSide(password: string): Promise<SupabaseClient> {
  const client = createSideClient();
  const { error } = await client.auth.signInWithPassword({ email: await myEmail(), password });
  if (error?.code === 'invalid_credentials') throw new ApiError('current_password_invalid', 400);
  if (error) throw toApiError(error);
  return client;
}

async function deleteWithPassword(password: string): Promise<void> {
  const client = await signInOnTheSide(password);
  const { error, status } = await client.rpc('delete_account');
  if (!error) return;
  await client.auth.signOut({ scope: 'local' });
  throw new ApiError(error.message, status, error.hint);
}

/** Without a password it fails with `recent_sign_in_required`, unless this device has only just signed in. */
export async function deleteAccount(password: string | null): Promise<void> {
  await (password === null ? rpc('delete_account', {}) : deleteWithPassword(password));
  navigate(paths.home, { replace: true, state: { accountDeleted: true } });
  await backend().supabase.auth.signOut({ scope: 'local' });
}
