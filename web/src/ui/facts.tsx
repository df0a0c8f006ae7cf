import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import styles from './facts.module.css';

/** A short list of `Fact`s: statements that each have an icon. */
export function Facts({ children }: { children: ReactNode }): ReactNode {
  return <ul className={styles.facts}>{children}</ul>;
}

export function Fact({ icon: Icon, children }: { icon: LucideIcon; children: ReactNode }): ReactNode {
  return (
    <li>
      <Icon />
      <span>{children}</span>
    </li>
  );
}
