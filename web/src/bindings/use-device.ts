// How React reads the device. Screens draw what these give them, and call the device's methods.
import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import { createContext, use, useCallback, useMemo, useSyncExternalStore } from 'react';
import type { Config } from '../device/config.ts';
import type { Device, Snapshot } from '../device/device.ts';
import { haltOf } from '../device/nos.ts';
import type { Me, Overview, Pair } from '../device/schemas.ts';

export const DeviceContext = createContext<Device | null>(null);

export function useDevice(): Device {
  const device = use(DeviceContext);
  if (!device) throw new Error('useDevice() is used outside DeviceContext.');
  return device;
}

/** Redraws when the result changes, so `select` must give a part of the snapshot or a plain value. */
export function useSnapshot<Part>(select: (snapshot: Snapshot) => Part): Part {
  const device = useDevice();
  return useSyncExternalStore(device.subscribe, () => select(device.snapshot()));
}

/** A plain value that follows from the server's time. It is checked each second, and redraws only when it changes. */
export function useTimed<Value extends string | number | boolean | null>(select: (nowMs: number) => Value): Value {
  const device = useDevice();
  const subscribe = useCallback(
    (check: () => void) => {
      const timer = setInterval(check, 1000);
      const unsubscribe = device.subscribe(check);
      return () => {
        clearInterval(timer);
        unsubscribe();
      };
    },
    [device],
  );
  return useSyncExternalStore(subscribe, () => select(device.nowMs()));
}

/** For screens that are shown once the server has answered. */
export function useConfig(): Config {
  const config = useSnapshot((snapshot) => snapshot.config);
  if (!config) throw new Error('useConfig() is used before the server has answered.');
  return config;
}

export interface MyOverview extends Overview {
  me: Me;
  /** A share may then have started or resumed unseen, so no screen may say that someone cannot see me. */
  isOutOfReach: boolean;
}

/** Null until the overview has arrived and I have a name. */
export function useMyOverview(): MyOverview | null {
  const overview = useSnapshot((snapshot) => snapshot.overview);
  const isOutOfReach = useSnapshot(({ isOffline, failure }) => isOffline || failure !== null);
  return useMemo(() => {
    const me = overview?.me;
    return overview && me ? { ...overview, me, isOutOfReach } : null;
  }, [overview, isOutOfReach]);
}

// A context, so that a screen on its way out after a sign-out never finds the overview gone.
export const OverviewContext = createContext<MyOverview | null>(null);

/** Me, my pairs and my invitations. For screens behind the sign-in. */
export function useOverview(): MyOverview {
  const overview = use(OverviewContext);
  if (!overview) throw new Error('useOverview() is used outside the signed-in screens.');
  return overview;
}

interface PendingNos {
  nos: Snapshot['nos'];
  /** Whether one ends or pauses this pair's share. Sending and looking have then ended already. */
  haltOf: (pair: Pair) => 'stop' | 'pause' | null;
  /** While true, no yes is possible. */
  isAnyPending: boolean;
}

/** The no's that the server has yet to confirm. */
export function usePendingNos(): PendingNos {
  const nos = useSnapshot((snapshot) => snapshot.nos);
  return { nos, haltOf: (pair) => haltOf(nos, pair), isAnyPending: nos.length > 0 };
}

/** Follows one of the device's methods, for a button that is busy meanwhile and a notice when it fails. */
export function useAction<Result, Args = void>(
  action: (args: Args) => Promise<Result>,
): UseMutationResult<Result, Error, Args> {
  // Not kept after use, since the arguments may hold a password.
  return useMutation({ mutationFn: (args: Args) => action(args), gcTime: 0 });
}
