import { type ComponentProps, type ReactNode, useId, useState } from 'react';
import { useTranslations } from 'use-intl';
import { Button } from './button.tsx';
import styles from './field.module.css';

interface Props extends Omit<ComponentProps<'input'>, 'className' | 'id'> {
  label: string;
  hint?: string;
  problem?: string;
}

export function Field({ label, hint, problem, ...input }: Props): ReactNode {
  const t = useTranslations('common');
  const id = useId();
  const [isRevealed, setIsRevealed] = useState(false);
  return (
    <div className={styles.field}>
      <label id={`${id}-label`} htmlFor={id}>
        {label}
      </label>
      <div className={styles.line}>
        <input
          id={id}
          aria-invalid={problem !== undefined}
          aria-describedby={`${id}-note`}
          {...input}
          // A spelling checker may send what it checks to its maker.
          {...(isRevealed && { type: 'text', spellCheck: false, autoCapitalize: 'none', autoCorrect: 'off' })}
        />
        {input.type === 'password' && (
          <Button variant="quiet" aria-describedby={`${id}-label`} onClick={() => setIsRevealed(!isRevealed)}>
            {t(isRevealed ? 'hide' : 'show')}
          </Button>
        )}
      </div>
      <p id={`${id}-note`} className={problem ? styles.problem : styles.hint} aria-live="polite">
        {problem ?? hint}
      </p>
    </div>
  );
}
