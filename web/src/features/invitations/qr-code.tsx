import type { ReactNode } from 'react';
import { encode } from 'uqr';
import styles from './invitations.module.css';

export function QrCode({ text, label }: { text: string; label: string }): ReactNode {
  const { data: rows, size } = encode(text, { border: 4 });
  const squares = rows.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : '')));
  // Black on white in either theme: not every camera reads an inverted code.
  return (
    <svg className={styles.qrCode} viewBox={`0 0 ${size} ${size}`} shapeRendering="crispEdges">
      <title>{label}</title>
      <rect width={size} height={size} fill="#fff" />
      <path d={squares.join('')} fill="#000" />
    </svg>
  );
}
