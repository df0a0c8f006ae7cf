import { english } from './english.ts';
import { type Language, pickLanguage } from './language.ts';
import type { Messages } from './messages.ts';

const STORAGE_KEY = 'samen.language';

const LOADERS: Record<Language, () => Promise<Messages>> = {
  en: () => Promise.resolve(english),
  nl: async () => (await import('./dutch.ts')).dutch,
  fr: async () => (await import('./french.ts')).french,
};

let spoken: { language: Language; messages: Messages } = { language: 'en', messages: english };
let wanted: Language = 'en';
const listeners = new Set<() => void>();

async function speak(language: Language): Promise<void> {
  wanted = language;
  // Without a connection the current language stays, which is better than no words.
  const messages = await LOADERS[language]().catch(() => null);
  if (!messages || wanted !== language) return;
  spoken = { language, messages };
  document.documentElement.lang = language;
  for (const listener of listeners) listener();
}

function storedChoice(): string | null {
  try {
    return localStorage.getItem(STORAGE_KEY);
  } catch {
    return null;
  }
}

function speakPreferred(): Promise<void> {
  return speak(pickLanguage(storedChoice(), navigator.languages));
}

/** Loads the preferred language, and from then on follows a choice made in another tab. */
export function startLanguage(): Promise<void> {
  window.addEventListener('storage', ({ key }) => {
    if (key === STORAGE_KEY) void speakPreferred();
  });
  return speakPreferred();
}

export function chooseLanguage(language: Language): void {
  try {
    localStorage.setItem(STORAGE_KEY, language);
  } catch {
    // With blocked storage the choice lasts for this visit.
  }
  void speak(language);
}

export function spokenLanguage(): typeof spoken {
  return spoken;
}

export function onLanguageChange(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}
