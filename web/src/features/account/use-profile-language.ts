import { useEffect, useEffectEvent, useSyncExternalStore } from 'react';
import { rpc } from '../../api/rpc.ts';
import type { Me } from '../../api/schemas.ts';
import { onLanguageChange, spokenLanguage } from '../../i18n/language-store.ts';

/** Tells the server which language to use for mail and notifications: that of the device last opened. */
export function useProfileLanguage(me: Me | null | undefined): void {
  const { language } = useSyncExternalStore(onLanguageChange, spokenLanguage);
  const hasProfile = Boolean(me);
  // Not again when the profile changes, or two devices in two languages would take turns for ever.
  const save = useEffectEvent((locale: string) => {
    if (me && me.locale !== locale) rpc('set_profile', { display_name: me.display_name, locale }).catch(() => {});
  });
  useEffect(() => {
    if (hasProfile) save(language);
  }, [language, hasProfile]);
}
