import { useMutation } from '@tanstack/react-query';
import { Check, Copy } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Button } from '../../ui/button.tsx';
import { Hint, Spoken } from '../../ui/layout.tsx';
import { wrappable } from './parts.tsx';
import styles from './tracker.module.css';

/** One setting of the tracker app. Text rather than an input, so that all of it shows and no form saves it. */
export function CopyValue({ label, value }: { label: string; value: string }): ReactNode {
  const t = useTranslations('tracker.copy');
  const copy = useMutation({ mutationFn: () => navigator.clipboard.writeText(value), gcTime: 0 });
  return (
    <figure className={styles.copy} aria-label={label}>
      <div>
        <strong>{label}</strong>
        <code translate="no">{wrappable(value)}</code>
      </div>
      <Button variant="quiet" aria-label={t('named', { label })} onClick={() => copy.mutate()}>
        {copy.isSuccess ? <Check /> : <Copy />}
        {t('action')}
      </Button>
      <output>{copy.isSuccess && <Spoken>{t('done')}</Spoken>}</output>
      {copy.isError && <Hint>{t('failed')}</Hint>}
    </figure>
  );
}
