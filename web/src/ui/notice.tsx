import { CircleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { ApiError } from '../device/api-error.ts';
import { errors } from '../i18n/en/errors.ts';
import { Button } from './button.tsx';
import styles from './notice.module.css';

/** Something is wrong, and the person should know at once. */
export function Notice({ children }: { children: ReactNode }): ReactNode {
  return (
    <div role="alert" className={styles.notice}>
      <CircleAlert />
      <div>{children}</div>
    </div>
  );
}

function hasMessage(key: string): key is keyof typeof errors {
  return Object.hasOwn(errors, key);
}

function messageKey(error: Error): keyof typeof errors {
  if (!(error instanceof ApiError)) return 'unknown';
  const refined = [`${error.key}_${error.hint}`, `invalid_${error.hint}`];
  const keys = [...refined, error.key, error.status === 429 ? 'too_many' : 'unknown'];
  return keys.find(hasMessage) ?? 'unknown';
}

/** A failed call in plain words; nothing while there is no error. */
export function ErrorNotice({ error, onRetry }: { error: Error | null; onRetry?: () => void }): ReactNode {
  const t = useTranslations();
  if (!error) return null;
  return (
    <Notice>
      <p>{t(`errors.${messageKey(error)}`)}</p>
      {onRetry && <Button onClick={onRetry}>{t('common.tryAgain')}</Button>}
    </Notice>
  );
}

export function Loading(): ReactNode {
  const t = useTranslations('common');
  return <output className={styles.loading}>{t('loading')}</output>;
}
