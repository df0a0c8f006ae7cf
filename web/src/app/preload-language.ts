// A script of its own, so that the words load beside the app's script and not after it.
import { preferredLanguage } from '../i18n/language-choice.ts';
import type { Language } from '../i18n/language.ts';

declare const LANGUAGE_FILES: Record<Language, string[]>;

for (const href of LANGUAGE_FILES[preferredLanguage()]) {
  document.head.append(Object.assign(document.createElement('link'), { rel: 'modulepreload', href }));
}
