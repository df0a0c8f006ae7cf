import { backend } from '../../api/backend.ts';
import { createSideClient } from '../../api/side-client.ts';
import { saveName, toApiError } from './auth.ts';
import { takeKeptName } from './kept-name.ts';

export async function confirmAddress(email: string, password: string, code: string): Promise<void> {
  const { auth } = backend().supabase;
  const { error } = await auth.verifyOtp({ email, token: code, type: 'signup' });
  if (error) throw toApiError(error);
  // Someone else may have signed up with this address meanwhile. Normally this is refused as unchanged.
  await auth.updateUser({ password });
  const name = takeKeptName(email);
  if (name) await saveName(name);
}

export async function resendConfirmation(email: string): Promise<void> {
  const { error } = await backend().supabase.auth.resend({ email, type: 'signup' });
  if (error) throw toApiError(error);
}

export async function askRecoveryCode(email: string): Promise<void> {
  const { error } = await backend().supabase.auth.resetPasswordForEmail(email);
  if (error) throw toApiError(error);
}

/**
 * A code signs its holder in. That happens on the side, and this device takes the sign-in over only
 * once the new password is saved. A code works once, so a second try skips the steps that worked.
 */
export function createRecovery(email: string): (typed: { code: string; password: string }) => Promise<void> {
  const { auth } = createSideClient();
  let usedCode: string | undefined;
  let savedPassword: string | undefined;

  return async ({ code, password }) => {
    if (code !== usedCode) {
      const { error } = await auth.verifyOtp({ email, token: code, type: 'recovery' });
      if (error) throw toApiError(error);
      usedCode = code;
    }
    if (password !== savedPassword) {
      const { error } = await auth.updateUser({ password, current_password: savedPassword });
      if (error) throw toApiError(error);
      savedPassword = password;
    }
    const { session } = (await auth.getSession()).data;
    if (!session) throw new Error('The recovery has lost its sign-in.');
    const { error } = await backend().supabase.auth.setSession(session);
    if (error) throw toApiError(error);
  };
}
