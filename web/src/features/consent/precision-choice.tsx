import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { Precision } from '../../device/schemas.ts';
import { Choice } from '../../ui/choice.tsx';
import { Hint } from '../../ui/layout.tsx';

const PRECISIONS = ['exact', 'approximate'] as const;

interface Props {
  name: string;
  value: Precision;
  onChange: (precision: Precision) => void;
}

export function PrecisionChoice({ name, value, onChange }: Props): ReactNode {
  const t = useTranslations('consent');
  return (
    <>
      <Choice
        legend={t('precisionTitle', { name })}
        options={PRECISIONS.map((precision) => ({ value: precision, label: t(`precision.${precision}`) }))}
        value={value}
        onChange={onChange}
      />
      {value === 'approximate' && <Hint>{t('approximateHint')}</Hint>}
    </>
  );
}
