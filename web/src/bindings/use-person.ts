import { isOnMyMap } from '../device/choices.ts';
import type { Pair } from '../device/schemas.ts';
import { usePartnerName } from '../i18n/use-partner-name.ts';
import { coloursOf } from '../lib/colours.ts';
import { useOverview, useSnapshot } from './use-device.ts';

export interface Person {
  name: string;
  /** For CSS. */
  colour: string;
  isShown: boolean;
}

/** How a partner appears, the same on every screen. */
export function usePerson(pair: Pair): Person {
  const colours = coloursOf(useOverview().pairs.map(({ id }) => id));
  return {
    name: usePartnerName(pair),
    colour: `var(--person-${colours.get(pair.id) ?? 0})`,
    isShown: useSnapshot(({ chosen }) => isOnMyMap(chosen, pair.id)),
  };
}
