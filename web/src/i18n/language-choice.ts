import { type Language, pickLanguage } from './language.ts';

export const CHOICE_KEY = 'samen.language';

function storedChoice(): string | null {
  try {
    return localStorage.getItem(CHOICE_KEY);
  } catch {
    return null;
  }
}

export function storeChoice(language: Language): void {
  try {
    localStorage.setItem(CHOICE_KEY, language);
  } catch {
    // With blocked storage the choice lasts for this visit.
  }
}

export function preferredLanguage(): Language {
  return pickLanguage(storedChoice(), navigator.languages);
}
