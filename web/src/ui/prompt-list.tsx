import type { ReactNode } from 'react';
import styles from './prompt-list.module.css';

/** Rows above the screen. Each `li` holds a `div` of words, then its buttons; `data-asks` makes one stand out. */
export function PromptList({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <ul className={styles.prompts} aria-label={label} aria-live="polite">
      {children}
    </ul>
  );
}
