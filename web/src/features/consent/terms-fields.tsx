import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { Direction, Terms } from '../../api/schemas.ts';
import { useDurationText } from '../../i18n/use-duration-text.ts';
import { Choice } from '../../ui/choice.tsx';

const HOUR_S = 3600;
const DURATIONS_S = [HOUR_S / 4, HOUR_S, 8 * HOUR_S, 30 * 24 * HOUR_S];

export const DEFAULT_TERMS: Terms = { duration_s: HOUR_S, direction: 'both' };

interface Props {
  terms: Terms;
  onChange: (terms: Terms) => void;
  /** Seeing without being seen is offered only to renew a share that already runs that way. */
  mayKeepTheirs?: boolean;
}

export function TermsFields({ terms, onChange, mayKeepTheirs = false }: Props): ReactNode {
  const t = useTranslations('consent');
  const durationText = useDurationText();
  const directions: Direction[] = mayKeepTheirs ? ['theirs', 'both', 'mine'] : ['both', 'mine'];
  return (
    <>
      <Choice
        legend={t('whoSees')}
        options={directions.map((value) => ({ value, label: t(`direction.${value}`) }))}
        value={terms.direction}
        onChange={(direction) => onChange({ ...terms, direction })}
      />
      <Choice
        legend={t('howLong')}
        options={DURATIONS_S.map((value) => ({ value, label: durationText(value) }))}
        value={terms.duration_s}
        onChange={(durationS) => onChange({ ...terms, duration_s: durationS })}
      />
    </>
  );
}
