import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useDevice } from '../../bindings/use-device.ts';
import { type PushState, syncPush } from './subscription.ts';

/** Runs again with every change and on waking, which is what mends a subscription. */
export function usePushState(personId: string, enabled = true): UseQueryResult<PushState> {
  const device = useDevice();
  return useQuery({
    queryKey: ['push', personId],
    queryFn: () => syncPush({ device, personId }),
    enabled,
    staleTime: ({ state }) => (state.data === 'noPushOnServer' ? 'static' : 0),
  });
}
