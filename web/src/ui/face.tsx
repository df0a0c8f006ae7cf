import type { ReactNode } from 'react';
import styles from './face.module.css';

/** The first letter of a name, in any script. */
function initial(name: string): string {
  return (/[\p{L}\p{N}]\p{M}*/u.exec(name)?.[0] ?? '·').toLocaleUpperCase();
}

interface Props {
  name: string;
  colour: string;
  /** `stale`: drawn where they were a while ago. `absent`: not on the map. */
  state: 'live' | 'stale' | 'absent';
}

/** A person's initial in their colour. Words beside it say who and in what state, so screen readers skip it. */
export function Face({ name, colour, state }: Props): ReactNode {
  return (
    <span className={styles.face} style={{ color: colour }} data-state={state} aria-hidden>
      <span>{initial(name)}</span>
    </span>
  );
}
