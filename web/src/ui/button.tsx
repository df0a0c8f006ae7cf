import type { ComponentProps, ReactNode } from 'react';
import { Link } from 'wouter';
import styles from './button.module.css';

interface Appearance {
  variant?: 'primary' | 'secondary' | 'quiet' | 'danger' | 'stop';
}

/** A disabled one stays focusable, so that the keyboard keeps its place while a call is under way. */
export function Button({
  variant = 'secondary',
  disabled,
  onClick,
  ...props
}: Appearance & Omit<ComponentProps<'button'>, 'className'>): ReactNode {
  return (
    <button
      type="button"
      className={styles[variant]}
      aria-disabled={disabled || undefined}
      onClick={disabled ? (event) => event.preventDefault() : onClick}
      {...props}
    />
  );
}

export function ButtonLink({
  variant = 'secondary',
  href,
  state,
  children,
}: Appearance & { href: string; state?: object; children: ReactNode }): ReactNode {
  return (
    <Link href={href} state={state} className={styles[variant]}>
      {children}
    </Link>
  );
}
