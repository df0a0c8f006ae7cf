import { useTranslations } from 'use-intl';
import type { Pair } from '../device/schemas.ts';

/** The partner's name, or a stand-in once their account is deleted. */
export function usePartnerName(pair: Pick<Pair, 'partner'>): string {
  const t = useTranslations('common');
  return pair.partner.display_name ?? t('deletedPerson');
}
