import type { ReactNode } from 'react';
import styles from './together.module.css';

/** A drawing of two people on a map. It is decoration, and follows the theme. */
export function Together(): ReactNode {
  return (
    <svg className={styles.together} viewBox="0 0 360 130" preserveAspectRatio="xMidYMid slice" aria-hidden>
      <path d="M250 0h110v52c-40 8-92-8-110-52M0 92c34-12 66 4 78 38H0" fill="var(--accent-soft)" />
      <g fill="none" strokeLinecap="round">
        <path
          d="M-9 48 370 98M70-9l44 150M206-9l-22 150M304 140l8-50M84 36 200 12"
          stroke="var(--page)"
          strokeWidth="9"
        />
        <path d="M122 78q58-52 116-20" stroke="var(--outline)" strokeWidth="3" strokeDasharray="0 9" />
      </g>
      {[
        { x: 122, y: 78, colour: 'var(--accent)' },
        { x: 238, y: 58, colour: 'var(--partner)' },
      ].map(({ x, y, colour }) => (
        <g key={x} transform={`translate(${x} ${y})`} fill={colour}>
          <circle r="34" opacity=".16" />
          <circle r="19" stroke="var(--surface)" strokeWidth="3" />
          <path d="M0-10a4.5 4.5 0 1 0 .01 0M-8 9a8 7.5 0 0 1 16 0" fill="var(--surface)" />
        </g>
      ))}
    </svg>
  );
}
