import { useTranslations } from 'use-intl';
import { useSnapshot } from '../../bindings/use-device.ts';
import type { Prompt } from '../../ui/prompt.tsx';

export const LOOKS_EXPLAINED = 'looks';

/** The first time that anyone is drawn on this device. */
export function useLookingPrompts(): Prompt[] {
  const t = useTranslations('map');
  const isLooking = useSnapshot(({ looks }) => Object.keys(looks).length > 0);
  return isLooking ? [{ key: LOOKS_EXPLAINED, text: t('looksAreLogged'), dismissal: 'device' }] : [];
}
