import { ArrowLeft } from 'lucide-react';
import { createContext, type MouseEvent, type ReactNode, type RefObject, use, useEffect, useRef } from 'react';
import { useTranslations } from 'use-intl';
import { Link } from 'wouter';
import { catchFocus } from './focus.ts';
import styles from './page.module.css';

export interface HeadingProps {
  title?: string;
  /** The screen's state, in a few words. A change is announced. */
  subtitle?: string;
  backTo?: string;
}

interface Props extends HeadingProps {
  /** Room for `Columns`. */
  wide?: boolean;
  children: ReactNode;
}

const StepBack = createContext<RefObject<(() => void) | null>>({ current: null });

/** While `goBack` is given, the page's Back does that, and so loses nothing that was chosen in an earlier step. */
export function useStepBack(goBack: (() => void) | null): void {
  const stepBackRef = use(StepBack);
  useEffect(() => {
    stepBackRef.current = goBack;
    return () => {
      stepBackRef.current = null;
    };
  });
}

/** Names the screen and its browser tab, and is where the keyboard lands on a new screen or in a new state. */
export function Title({ text, state }: { text: string; state?: string }): ReactNode {
  const appName = useTranslations('common')('appName');
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => catchFocus(heading.current), [state]);
  return (
    <>
      <title>{text === appName ? text : `${text} · ${appName}`}</title>
      <h1 tabIndex={-1} ref={heading}>
        {text}
      </h1>
    </>
  );
}

export function Heading({ title, subtitle, backTo }: HeadingProps): ReactNode {
  const t = useTranslations('common');
  const stepBackRef = use(StepBack);
  if (title === undefined) return null;

  function goBack(event: MouseEvent): void {
    if (!stepBackRef.current) return;
    event.preventDefault();
    stepBackRef.current();
  }

  return (
    <div className={styles.heading}>
      {backTo && (
        <Link href={backTo} className={styles.back} aria-label={t('back')} onClick={goBack}>
          <ArrowLeft />
        </Link>
      )}
      <div>
        <Title text={title} state={subtitle} />
        <p className={styles.subtitle} aria-live="polite">
          {subtitle}
        </p>
      </div>
    </div>
  );
}

/** A screen of one column. */
export function Page({ wide, children, ...heading }: Props): ReactNode {
  const stepBackRef = useRef<(() => void) | null>(null);
  return (
    <main className={styles.page}>
      <div className={styles.column} data-wide={wide}>
        <StepBack value={stepBackRef}>
          <Heading {...heading} />
          {children}
        </StepBack>
      </div>
    </main>
  );
}

/** Two `Stack`s: side by side on a desktop, else one after the other. */
export function Columns({ children }: { children: ReactNode }): ReactNode {
  return <div className={styles.columns}>{children}</div>;
}
