import { type ReactNode, useSyncExternalStore } from 'react';
import { IntlProvider } from 'use-intl';
import type { english } from './english.ts';
import { onLanguageChange, spokenLanguage } from './language-store.ts';
import { localeFor } from './language.ts';

const { timeZone } = Intl.DateTimeFormat().resolvedOptions();

export function MessagesProvider({ children }: { children: ReactNode }): ReactNode {
  const { language, messages } = useSyncExternalStore(onLanguageChange, spokenLanguage);
  return (
    <IntlProvider
      locale={localeFor(language, navigator.languages)}
      timeZone={timeZone}
      messages={messages as typeof english}
    >
      {children}
    </IntlProvider>
  );
}
