import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import { isTemporary } from './api-error.ts';
import type { Arguments, FunctionName, Reply } from './functions.ts';
import { refetchState } from './query-client.ts';
import { rpc } from './rpc.ts';

/** A call that changes state. It stays pending until the screen shows the result. */
export function useAction<Name extends FunctionName>(
  name: Name,
): UseMutationResult<Reply<Name>, Error, Arguments[Name]> {
  return useMutation({
    mutationFn: (args: Arguments[Name]) => rpc(name, args),
    onSettled: (_reply, error) => (isTemporary(error) ? undefined : refetchState()),
  });
}
