import { type ComponentProps, type ReactNode, useId } from 'react';
import styles from './field.module.css';

interface Props extends Omit<ComponentProps<'input'>, 'className' | 'id'> {
  label: string;
  hint?: string;
  problem?: string;
}

export function Field({ label, hint, problem, ...input }: Props): ReactNode {
  const id = useId();
  return (
    <div className={styles.field}>
      <label htmlFor={id}>{label}</label>
      <input id={id} aria-invalid={problem !== undefined} aria-describedby={`${id}-note`} {...input} />
      <p id={`${id}-note`} className={problem ? styles.problem : styles.hint} aria-live="polite">
        {problem ?? hint}
      </p>
    </div>
  );
}
