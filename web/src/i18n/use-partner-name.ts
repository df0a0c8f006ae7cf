import { useTranslations } from 'use-intl';
import type { Pair } from '../api/schemas.ts';

/** The partner's name, or a stand-in once their account is deleted. */
export function usePartnerName(pair: Pair): string {
  const t = useTranslations('common');
  return pair.partner.display_name ?? t('deletedPerson');
}
