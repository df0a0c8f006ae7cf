import { CircleCheck } from 'lucide-react';
import { type ReactNode, useId } from 'react';
import { Hint } from './layout.tsx';
import styles from './section.module.css';

interface Props {
  children: ReactNode;
}

/** A titled part of a longer screen. */
export function Section({ title, intro, children }: Props & { title: string; intro?: string }): ReactNode {
  const id = useId();
  return (
    <section className={styles.section} aria-labelledby={id}>
      <h2 id={id}>{title}</h2>
      {intro && <Hint>{intro}</Hint>}
      {children}
    </section>
  );
}

/** Two things at opposite ends of a line. */
export function Spread({ children }: Props): ReactNode {
  return <div className={styles.spread}>{children}</div>;
}

/** Says that something worked. */
export function Done({ children }: Props): ReactNode {
  return (
    <output className={styles.done}>
      <CircleCheck />
      {children}
    </output>
  );
}
