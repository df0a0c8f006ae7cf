import { lazy, type ReactNode, Suspense, useEffect } from 'react';
import { hasKey } from '../../api/api-error.ts';
import { queryClient } from '../../api/query-client.ts';
import { useSending } from './sending-context.ts';

const SenderSheet = lazy(async () => ({ default: (await import('./sender-sheet.tsx')).SenderSheet }));

/** "Send from this device", on request and after any action refused with `not_sender`. Not modal: Stop must work. */
export function SenderOffer(): ReactNode {
  const { isOffering, setIsOffering } = useSending();
  useEffect(
    () =>
      queryClient.getMutationCache().subscribe((event) => {
        const error: unknown = event.type === 'updated' && event.action.type === 'error' && event.action.error;
        if (hasKey(error, 'not_sender')) setIsOffering(true);
      }),
    [setIsOffering],
  );
  return (
    isOffering && (
      <Suspense>
        <SenderSheet onClose={() => setIsOffering(false)} />
      </Suspense>
    )
  );
}
