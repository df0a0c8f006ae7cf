import { useState } from 'react';
import type { Snapshot } from '../device/device.ts';
import { useDevice, useSnapshot } from './use-device.ts';

function hasAnythingToStop({ overview }: Snapshot): boolean {
  if (!overview) return false;
  const { me, pairs, invitations } = overview;
  return (
    Boolean(me?.tracker) || invitations.length > 0 || pairs.some(({ share, proposal }) => share ?? proposal?.by_me)
  );
}

/** `isDone` holds from the server's confirmation until there is something to stop again. */
export function useStopEverything(): { stopEverything: () => void; isPending: boolean; isDone: boolean } {
  const { stopEverything } = useDevice();
  const isPending = useSnapshot(({ nos }) => nos.some(({ name }) => name === 'stop_everything'));
  const isUndone = useSnapshot(hasAnythingToStop) && !isPending;
  const [wasAsked, setWasAsked] = useState(false);
  if (wasAsked ? isUndone : isPending) setWasAsked(isPending);
  return { stopEverything, isPending, isDone: wasAsked && !isPending };
}
