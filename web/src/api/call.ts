import { ApiError } from './api-error.ts';
import { backend } from './backend.ts';
import { noteRequest } from './connection.ts';
import { type Arguments, type FunctionName, replies, type Reply } from './functions.ts';

export const TIMEOUT_MS = 15_000;

/** Who is signed in. Without a token supabase-js would call anonymously, and the refusal would look final. */
export async function requirePersonId(): Promise<string> {
  const { data, error } = await backend().supabase.auth.getSession();
  if (!data.session) throw new ApiError('signed_out', error?.status ?? 401);
  return data.session.user.id;
}

/** One request, with no regard for pending stops. Everything but their delivery uses `rpc`. */
export async function call<Name extends FunctionName>(name: Name, args: Arguments[Name]): Promise<Reply<Name>> {
  const { supabase } = backend();
  const noteEnd = noteRequest();
  const reply = await supabase.rpc(name, args).abortSignal(AbortSignal.timeout(TIMEOUT_MS));
  noteEnd(reply.status > 0);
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
