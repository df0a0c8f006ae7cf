import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { Terms } from '../../api/schemas.ts';
import { useDurationText } from '../../i18n/use-duration-text.ts';
import { Choice } from '../../ui/choice.tsx';

const HOUR_S = 3600;
const DURATIONS_S = [HOUR_S / 4, HOUR_S, 8 * HOUR_S, 30 * 24 * HOUR_S];

export const DEFAULT_TERMS: Terms = { duration_s: HOUR_S, direction: 'both' };

export function TermsFields({ terms, onChange }: { terms: Terms; onChange: (terms: Terms) => void }): ReactNode {
  const t = useTranslations('consent');
  const durationText = useDurationText();
  return (
    <Choice
      legend={t('howLong')}
      options={DURATIONS_S.map((value) => ({ value, label: durationText(value) }))}
      value={terms.duration_s}
      onChange={(durationS) => onChange({ ...terms, duration_s: durationS })}
    />
  );
}
