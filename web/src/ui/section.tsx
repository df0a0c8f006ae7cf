import { CircleCheck } from 'lucide-react';
import { type ReactNode, useId } from 'react';
import { catchFocus } from './focus.ts';
import { Hint } from './layout.tsx';
import styles from './section.module.css';

interface Props {
  children: ReactNode;
}

interface SectionProps extends Props {
  title: string;
  intro?: string;
  /** It takes the place of the step before it. */
  isStep?: boolean;
}

/** A titled part of a longer screen. */
export function Section({ title, intro, isStep, children }: SectionProps): ReactNode {
  const id = useId();
  return (
    <section className={styles.section} aria-labelledby={id}>
      <h2 id={id} tabIndex={-1} ref={isStep ? catchFocus : undefined}>
        {title}
      </h2>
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
    <output className={styles.done} tabIndex={-1} ref={catchFocus}>
      <CircleCheck />
      {children}
    </output>
  );
}
