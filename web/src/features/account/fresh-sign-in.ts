import type { SupabaseClient } from '@supabase/supabase-js';
import { ApiError, hasKey, isTemporary } from '../../api/api-error.ts';
import { backend } from '../../api/backend.ts';
import { refetchState } from '../../api/query-client.ts';
import { rpc } from '../../api/rpc.ts';
import { toApiError } from './auth.ts';
import { signInOnTheSide } from './own-account.ts';

const RETRY_MS = 3000;

/** The sign-in that this device has left, until it is signed out. */
let former: { id: string; accessToken: string } | null = null;
let retryTimer: ReturnType<typeof setTimeout> | undefined;

async function currentSignIn(): Promise<NonNullable<typeof former>> {
  const id = (await rpc('list_sign_ins', {})).find((signIn) => signIn.this_device)?.id;
  const accessToken = (await backend().supabase.auth.getSession()).data.session?.access_token;
  if (!id || !accessToken) throw new ApiError('signed_out', 401);
  return { id, accessToken };
}

async function adopt(fresh: SupabaseClient): Promise<void> {
  const { session } = (await fresh.auth.getSession()).data;
  if (!session) throw new ApiError('signed_out', 401);
  const { error } = await backend().supabase.auth.setSession(session);
  if (error) throw toApiError(error);
}

/** Takes the sender role only from the sign-in that this very device has left, never from another device. */
async function retire({ id, accessToken }: NonNullable<typeof former>): Promise<void> {
  const signIn = (await rpc('list_sign_ins', {})).find((listed) => listed.id === id);
  if (!signIn) return;
  if (signIn.is_sender) await rpc('become_sender', {});
  const { error } = await backend().supabase.auth.admin.signOut(accessToken, 'local');
  // Its token may have run out while the connection was away.
  if (error?.status === 401 || error?.status === 403) await rpc('end_sign_in', { sign_in_id: id });
  else if (error) throw toApiError(error);
}

/** There is no way back to the former sign-in, so a failure here is tried again until it is through. */
async function finishMove(): Promise<void> {
  clearTimeout(retryTimer);
  if (!former) return;
  try {
    await retire(former);
  } catch (error) {
    if (isTemporary(error) || hasKey(error, 'stop_pending'))
      retryTimer = setTimeout(() => void finishMove().catch(() => {}), RETRY_MS);
    else former = null;
    throw error;
  }
  former = null;
  void refetchState();
}

/** Replaces this device's sign-in with a new one, in every tab. Shares and the sender role go on. */
export async function moveToFreshSignIn(password: string): Promise<void> {
  await finishMove();
  const current = await currentSignIn();
  const fresh = await signInOnTheSide(password);
  try {
    await adopt(fresh);
  } catch (error) {
    await fresh.auth.signOut({ scope: 'local' });
    throw error;
  }
  former = current;
  await finishMove();
}
