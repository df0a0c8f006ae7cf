import { useSyncExternalStore } from 'react';

/** What a person has said about notifications on this device; null until they have. */
type Choice = 'on' | 'off' | null;

const listeners = new Set<() => void>();
const keyOf = (personId: string): string => `samen.notifications.${personId}`;

export function choiceOf(personId: string): Choice {
  try {
    const stored = localStorage.getItem(keyOf(personId));
    return stored === 'on' || stored === 'off' ? stored : null;
  } catch {
    return null;
  }
}

export function choose(personId: string, choice: NonNullable<Choice>): void {
  localStorage.setItem(keyOf(personId), choice);
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  window.addEventListener('storage', listener);
  return () => {
    listeners.delete(listener);
    window.removeEventListener('storage', listener);
  };
}

export function useChoice(personId: string): Choice {
  return useSyncExternalStore(subscribe, () => choiceOf(personId));
}
