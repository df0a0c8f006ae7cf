// What was chosen on this device and concerns nobody else: who is on my map, and which prompts are put away.
import * as z from 'zod/mini';
import type { LiveOverview } from './overview.ts';
import type { DeviceStorage } from './ports.ts';
import { readStored } from './stored.ts';

const PREFIX = 'samen.choices.';
const MAX_DISMISSED = 200;

const chosen = z.object({
  showsEveryone: z.boolean(),
  /** By pair. It outranks `showsEveryone`. */
  shown: z.record(z.string(), z.boolean()),
  dismissed: z.array(z.string()),
});

export type Chosen = z.infer<typeof chosen>;

/** A new sign-in looks at nobody: it may be on a phone that a partner must not learn of. */
export const NOTHING_CHOSEN: Chosen = { showsEveryone: false, shown: {}, dismissed: [] };

export function isOnMyMap({ showsEveryone, shown }: Chosen, pairId: string): boolean {
  return shown[pairId] ?? showsEveryone;
}

export function isChoicesKey(key: string): boolean {
  return key.startsWith(PREFIX);
}

export interface Choices {
  /** The same object until something changes. */
  current: () => Chosen;
  /** Without `pairId`, everyone. */
  show: (isShown: boolean, pairId?: string) => void;
  /** After a yes given here: that person goes on my map, unless I have taken them off it. */
  meet: (pairId: string | undefined) => void;
  dismiss: (promptKey: string) => void;
}

interface Needs {
  signInId: string;
  overview: LiveOverview;
  onChange: () => void;
}

export function createChoices(storage: DeviceStorage, { signInId, overview, onChange }: Needs): Choices {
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
    if (pairId) return change({ shown: { ...current().shown, [pairId]: isShown } });
    // Hiding everyone hides each by name, so that a renewal does not put them back.
    const pairs = overview.current()?.pairs ?? [];
    const hidden = isShown ? [] : pairs.filter(({ id, share }) => share ?? current().shown[id] === false);
    change({ showsEveryone: isShown, shown: Object.fromEntries(hidden.map(({ id }) => [id, false])) });
  }

  return {
    current,
    show,
    meet(pairId) {
      if (pairId && current().shown[pairId] === undefined) show(true, pairId);
    },
    dismiss: (promptKey) => change({ dismissed: [...current().dismissed, promptKey].slice(-MAX_DISMISSED) }),
  };
}
