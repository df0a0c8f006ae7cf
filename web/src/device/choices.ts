// What was chosen on this device and concerns nobody else: who is on my map, and which prompts are put away.
import * as z from 'zod/mini';
import type { DeviceStorage } from './ports.ts';
import { readStored } from './stored.ts';

const PREFIX = 'samen.choices.';
const MAX_DISMISSED = 200;

const chosen = z.object({
  /** Null until it has been chosen. */
  showsEveryone: z.nullable(z.boolean()),
  /** By pair. It outranks `showsEveryone`. */
  shown: z.record(z.string(), z.boolean()),
  dismissed: z.array(z.string()),
});

export type Chosen = z.infer<typeof chosen>;

/** A new sign-in looks at nobody: it may be on a phone that a partner must not learn of. */
export const NOTHING_CHOSEN: Chosen = { showsEveryone: null, shown: {}, dismissed: [] };

export function isOnMyMap({ showsEveryone, shown }: Chosen, pairId: string): boolean {
  return shown[pairId] ?? showsEveryone ?? false;
}

export function isChoicesKey(key: string): boolean {
  return key.startsWith(PREFIX);
}

export interface Choices {
  /** The same object until something changes. */
  current: () => Chosen;
  show: (isShown: boolean, pairId?: string) => void;
  /** After a yes given here: that person goes on my map, unless I have hidden them, or everyone. */
  meet: (pairId: string | undefined) => void;
  dismiss: (promptKey: string) => void;
}

export function createChoices(storage: DeviceStorage, signInId: string, onChange: () => void): Choices {
  const key = PREFIX + signInId;
  let known = { text: null as string | null, value: NOTHING_CHOSEN };

  for (const other of storage.keys()) if (isChoicesKey(other) && other !== key) storage.remove(other);

  function current(): Chosen {
    const text = storage.get(key);
    if (text !== known.text) known = { text, value: readStored(storage, key, chosen) ?? NOTHING_CHOSEN };
    return known.value;
  }

  function change(part: Partial<Chosen>): void {
    storage.set(key, JSON.stringify({ ...current(), ...part }));
    onChange();
  }

  function show(isShown: boolean, pairId?: string): void {
    const { shown } = current();
    if (pairId) return change({ shown: { ...shown, [pairId]: isShown } });
    // Whoever was hidden by name comes back only by name.
    change({ showsEveryone: isShown, shown: Object.fromEntries(Object.entries(shown).filter(([, is]) => !is)) });
  }

  return {
    current,
    show,
    meet(pairId) {
      const { showsEveryone, shown } = current();
      if (pairId && showsEveryone === null && shown[pairId] === undefined) show(true, pairId);
    },
    dismiss: (promptKey) => change({ dismissed: [...current().dismissed, promptKey].slice(-MAX_DISMISSED) }),
  };
}
