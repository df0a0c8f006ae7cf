import type { ReactNode } from 'react';
import styles from './layout.module.css';

interface Props {
  children: ReactNode;
}

export function Stack({ children }: Props): ReactNode {
  return <div className={styles.stack}>{children}</div>;
}

/** Side by side and equally wide; stacked when there is no room. */
export function Row({ children }: Props): ReactNode {
  return <div className={styles.row}>{children}</div>;
}

export function Card({ children }: Props): ReactNode {
  return <div className={styles.card}>{children}</div>;
}

export function Hint({ children }: Props): ReactNode {
  return <p className={styles.hint}>{children}</p>;
}

/** Words for screen readers, where others get an icon. */
export function Spoken({ children }: Props): ReactNode {
  return <span className={styles.spoken}>{children}</span>;
}

/** A form that checks its own fields, in the app's words rather than the browser's. */
export function Form({ onSubmit, children }: Props & { onSubmit: () => void }): ReactNode {
  return (
    <form
      noValidate
      className={styles.form}
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
        const form = event.currentTarget;
        // Once the problems are on screen.
        requestAnimationFrame(() => form.querySelector<HTMLElement>('[aria-invalid=true]')?.focus());
      }}
    >
      {children}
    </form>
  );
}
