import { ChevronRight, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import styles from './menu.module.css';

/** A group of `MenuLink`s. */
export function Menu({ children }: { children: ReactNode }): ReactNode {
  return <nav className={styles.menu}>{children}</nav>;
}

export function MenuLink({
  icon: Icon,
  href,
  children,
}: {
  icon: LucideIcon;
  href: string;
  children: string;
}): ReactNode {
  return (
    <Link href={href}>
      <Icon />
      <span>{children}</span>
      <ChevronRight />
    </Link>
  );
}
