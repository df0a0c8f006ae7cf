import { createContext, use } from 'react';
import type { Fix } from '../../lib/geo.ts';
import type { SensorProblem } from './sensor.ts';

export interface Sending {
  /** From this device's sensor: nobody can read back their own stored position. */
  ownFix: Fix | null;
  hasSent: boolean;
  problem: SensorProblem | 'notSender' | 'otherTab' | null;
  retry: () => void;
  /** Whether "Send from this device" is on screen. */
  isOffering: boolean;
  setIsOffering: (isOffering: boolean) => void;
}

export const SendingContext = createContext<Sending | null>(null);

export function useSending(): Sending {
  const sending = use(SendingContext);
  if (!sending) throw new Error('useSending() is used outside SendingProvider.');
  return sending;
}
