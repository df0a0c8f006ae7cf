import type { ReactNode } from 'react';
import { IntlProvider } from 'use-intl';
import { english } from './english.ts';

const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
// The region decides how dates and times are written.
const locale = navigator.languages.find((language) => /^en(-[A-Z]{2})?$/.test(language)) ?? 'en-GB';

export function MessagesProvider({ children }: { children: ReactNode }): ReactNode {
  return (
    <IntlProvider locale={locale} timeZone={timeZone} messages={english}>
      {children}
    </IntlProvider>
  );
}
