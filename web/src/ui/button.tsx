import type { ComponentProps, ReactNode } from 'react';
import { Link } from 'wouter';
import styles from './button.module.css';

interface Look {
  variant?: 'primary' | 'secondary' | 'quiet' | 'danger';
}

export function Button({
  variant = 'secondary',
  ...props
}: Look & Omit<ComponentProps<'button'>, 'className'>): ReactNode {
  return <button type="button" className={styles[variant]} {...props} />;
}

export function ButtonLink({
  variant = 'secondary',
  href,
  children,
}: Look & { href: string; children: ReactNode }): ReactNode {
  return (
    <Link href={href} className={styles[variant]}>
      {children}
    </Link>
  );
}
