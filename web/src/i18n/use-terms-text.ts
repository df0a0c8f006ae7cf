import { useTranslations } from 'use-intl';
import type { Terms } from '../device/schemas.ts';
import { useDurationText } from './use-duration-text.ts';

/** How long terms run, as part of a sentence: "for 1 hour" or "until one of you stops". */
export function useTermsText(): (terms: Pick<Terms, 'duration_s' | 'lasting'>) => string {
  const t = useTranslations('time');
  const durationText = useDurationText();
  return ({ duration_s, lasting }) => (lasting ? t('lasting') : t('for', { duration: durationText(duration_s) }));
}
