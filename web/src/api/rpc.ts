import { ApiError } from './api-error.ts';
import { backend } from './backend.ts';
import { type Arguments, type FunctionName, replies, type Reply } from './functions.ts';

const TIMEOUT_MS = 15_000;

/** Calls a database function and checks its reply. Throws an `ApiError` when it is refused. */
export async function rpc<Name extends FunctionName>(name: Name, args: Arguments[Name]): Promise<Reply<Name>> {
  const { supabase } = backend();
  // Without a token supabase-js would call anonymously, and the refusal would look final.
  const { data: auth, error: refreshError } = await supabase.auth.getSession();
  if (!auth.session) throw new ApiError('signed_out', refreshError?.status ?? 401);

  const reply = await supabase.rpc(name, args).abortSignal(AbortSignal.timeout(TIMEOUT_MS));
  if (!reply.error) return replies[name].parse(reply.data);

  if (reply.error.message === 'signed_out') {
    await supabase.auth.signOut({ scope: 'local' });
  } else if (reply.status === 401) {
    // The token ran out sooner than this device's clock expected. Renew it for the next try.
    await supabase.auth.refreshSession();
    throw new ApiError('unreachable', 0);
  }
  throw new ApiError(reply.error.message, reply.status, reply.error.hint);
}
