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
  state,
  children,
}: Look & { href: string; state?: object; children: ReactNode }): ReactNode {
  return (
    <Link href={href} state={state} className={styles[variant]}>
      {children}
    </Link>
  );
}
