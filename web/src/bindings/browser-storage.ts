import * as z from 'zod/mini';
import type { DeviceStorage } from '../device/ports.ts';
import { createListeners } from '../lib/listeners.ts';
import { storedKeys } from '../lib/storage.ts';

const unsavedChange = z.object({ key: z.string(), value: z.nullable(z.string()) });

function openChannel(): BroadcastChannel | undefined {
  try {
    return new BroadcastChannel('samen.unsaved');
  } catch {
    // Some browsers refuse a channel along with storage. Their tabs then share no sign-in either.
    return undefined;
  }
}

function readSaved(key: string): string | null {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/** Local storage. What it refuses, being blocked or full, is kept in memory and passed to the other tabs. */
export function createBrowserStorage(): DeviceStorage {
  const unsaved = new Map<string, string>();
  const otherTabs = openChannel();
  const listeners = createListeners<[key: string]>();

  function keepUnsaved(key: string, value: string | null): void {
    if (value === null) unsaved.delete(key);
    else unsaved.set(key, value);
  }

  function write(key: string, value: string | null): void {
    let rest: string | null = null;
    try {
      if (value === null) localStorage.removeItem(key);
      else localStorage.setItem(key, value);
    } catch {
      rest = value;
    }
    if (rest !== null || unsaved.has(key)) otherTabs?.postMessage({ key, value: rest });
    keepUnsaved(key, rest);
  }

  otherTabs?.addEventListener('message', ({ data }) => {
    const change = unsavedChange.safeParse(data).data;
    if (!change) return;
    keepUnsaved(change.key, change.value);
    listeners.tell(change.key);
  });
  window.addEventListener('storage', ({ key }) => listeners.tell(key ?? ''));

  return {
    keys: () => [...new Set([...storedKeys(), ...unsaved.keys()])],
    get: (key) => unsaved.get(key) ?? readSaved(key),
    set: write,
    remove: (key) => write(key, null),
    isSaved: (key) => !unsaved.has(key),
    onChange: listeners.add,
  };
}
