import { useEffect, useEffectEvent, useSyncExternalStore } from 'react';
import { useDevice } from '../../bindings/use-device.ts';
import type { Me } from '../../device/schemas.ts';
import { onLanguageChange, spokenLanguage } from '../../i18n/language-store.ts';

/** Tells the server which language to use for mail and notifications: that of the device last opened. */
export function useProfileLanguage(me: Me | null | undefined): void {
  const { language } = useSyncExternalStore(onLanguageChange, spokenLanguage);
  const device = useDevice();
  const hasProfile = Boolean(me);
  // Not again when the profile changes, or two devices in two languages would take turns for ever.
  const save = useEffectEvent((locale: string) => {
    if (me && me.locale !== locale)
      device.call('set_profile', { display_name: me.display_name, locale }).catch(() => {});
  });
  useEffect(() => {
    if (hasProfile) save(language);
  }, [language, hasProfile]);
}
