import { createListeners } from '../lib/listeners.ts';
import { CHOICE_KEY, preferredLanguage, storeChoice } from './language-choice.ts';
import type { Language } from './language.ts';
import type { Messages } from './messages.ts';

const LOADERS: Record<Language, () => Promise<Messages>> = {
  en: async () => (await import('./english.ts')).english,
  nl: async () => (await import('./dutch.ts')).dutch,
  fr: async () => (await import('./french.ts')).french,
};

interface Spoken {
  language: Language;
  messages: Messages;
}

let spoken: Spoken | undefined;
let wanted: Language = 'en';
const listeners = createListeners();

async function speak(language: Language): Promise<void> {
  wanted = language;
  // Without a connection the current language stays, which is better than no words.
  const messages = await LOADERS[language]().catch(() => null);
  if (!messages || wanted !== language) return;
  spoken = { language, messages };
  document.documentElement.lang = language;
  listeners.tell();
}

/** Loads the preferred language, and from then on follows a choice made in another tab. */
export async function startLanguage(): Promise<void> {
  window.addEventListener('storage', ({ key }) => {
    if (key === CHOICE_KEY) void speak(preferredLanguage());
  });
  await speak(preferredLanguage());
  if (!spoken) await speak('en');
  if (!spoken) throw new Error('No language could be loaded.');
}

export function chooseLanguage(language: Language): void {
  storeChoice(language);
  void speak(language);
}

export function spokenLanguage(): Spoken {
  if (!spoken) throw new Error('The language is used before startLanguage() has finished.');
  return spoken;
}

export const onLanguageChange = listeners.add;
