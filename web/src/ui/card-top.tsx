import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Link } from 'wouter';
import styles from './card-top.module.css';

interface Props {
  face?: ReactNode;
  closeTo: string;
  /** Whether dragging it raises and lowers the sheet that it is in. */
  dragsSheet?: true;
  children: ReactNode;
}

/** The heading of a card, with the link that closes it. */
export function CardTop({ face, closeTo, dragsSheet, children }: Props): ReactNode {
  const t = useTranslations('common');
  return (
    <div className={styles.top} data-drags-sheet={dragsSheet}>
      {face}
      <div>{children}</div>
      <Link href={closeTo} aria-label={t('close')}>
        <X />
      </Link>
    </div>
  );
}
