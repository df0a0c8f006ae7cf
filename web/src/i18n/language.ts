/** Each in its own words, so that someone who cannot read the current one still finds theirs. */
export const LANGUAGE_NAMES = { en: 'English', nl: 'Nederlands', fr: 'Français' };

export type Language = keyof typeof LANGUAGE_NAMES;

export function isLanguage(text: unknown): text is Language {
  return typeof text === 'string' && Object.hasOwn(LANGUAGE_NAMES, text);
}

function languageOf(tag: string): string | undefined {
  return tag.split('-')[0]?.toLowerCase();
}

/** The person's own choice, else the first of the browser's languages that Samen speaks. */
export function pickLanguage(chosen: string | null, browserTags: readonly string[]): Language {
  return [chosen, ...browserTags.map(languageOf)].find(isLanguage) ?? 'en';
}

/** A language with the browser's region, which decides how dates, numbers and distances are written. */
export function localeFor(language: Language, browserTags: readonly string[]): string {
  // The first tag says where someone is; a later "en-US" is only the browser's own fallback.
  const region = /-([A-Z]{2})\b/.exec(browserTags[0] ?? '')?.[1];
  if (region) return `${language}-${region}`;
  // Plain "en" would mean American dates and miles, also for someone whose browser speaks German.
  return language === 'en' && languageOf(browserTags[0] ?? 'en') !== 'en' ? 'en-150' : language;
}
