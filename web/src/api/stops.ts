import { useMutation, useMutationState, type UseMutationResult } from '@tanstack/react-query';
import { backoffMs } from '../lib/backoff.ts';
import { isTemporary } from './api-error.ts';
import { refetchState } from './query-client.ts';
import { rpc } from './rpc.ts';

const mutationKey = ['stop'];

/** Stops the share of the pair with the given id, trying until the server has answered. */
export function useStop(): UseMutationResult<unknown, Error, string> {
  return useMutation({
    mutationKey,
    mutationFn: (pairId: string) => rpc('stop_share', { pair_id: pairId }),
    retry: (_failures, error) => isTemporary(error),
    retryDelay: backoffMs,
    onSettled: refetchState,
  });
}

/** Pairs whose stop the server has yet to confirm. Sending and looking end without waiting for it. */
export function useStoppingPairIds(): string[] {
  return useMutationState({
    filters: { mutationKey, status: 'pending' },
    select: (mutation) => String(mutation.state.variables),
  });
}

/** Ends all my shares, proposals, invitations and other sign-ins, trying until the server has answered. */
export function useStopEverything(): { stopEverything: () => void; isPending: boolean; isConfirmed: boolean } {
  const { mutate, isPending, isSuccess } = useMutation({
    mutationFn: () => rpc('stop_everything', {}),
    retry: (_failures, error) => isTemporary(error),
    retryDelay: backoffMs,
    onSettled: refetchState,
  });
  return { stopEverything: () => mutate(), isPending, isConfirmed: isSuccess };
}
