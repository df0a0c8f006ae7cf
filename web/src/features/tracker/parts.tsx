import { ChevronDown, type LucideIcon } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import styles from './tracker.module.css';

interface Props {
  children: ReactNode;
}

export function Emblem({ icon: Icon }: { icon: LucideIcon }): ReactNode {
  return (
    <div className={styles.emblem}>
      <Icon />
    </div>
  );
}

/** A numbered list of `Step`s. */
export function Steps({ isDone, children }: Props & { isDone?: boolean }): ReactNode {
  return (
    <ol className={styles.steps} data-done={isDone || undefined}>
      {children}
    </ol>
  );
}

/** With an icon in place of its number. */
export function Step({ icon: Icon, tone, children }: Props & { icon?: LucideIcon; tone?: string }): ReactNode {
  return (
    <li data-tone={tone}>
      <span className={styles.number}>{Icon && <Icon />}</span>
      <div>{children}</div>
    </li>
  );
}

export function Fold({ title, children }: Props & { title: string }): ReactNode {
  return (
    <details className={styles.fold}>
      <summary>
        {title}
        <ChevronDown />
      </summary>
      <div>{children}</div>
    </details>
  );
}

/** Lets an address wrap after its dots and slashes, and a key after every 8 characters. */
export function wrappable(text: string): ReactNode {
  return (text.match(/[\da-f]{8}|[^./]+[./]*/g) ?? []).map((part, index) => (
    <Fragment key={index}>
      {part}
      <wbr />
    </Fragment>
  ));
}

/** For the `<b>` of a message: the label to look for in another app. */
export function bold(words: ReactNode): ReactNode {
  return <strong>{words}</strong>;
}
