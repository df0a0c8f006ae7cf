import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useAction } from '../bindings/use-device.ts';
import { hasKey } from '../device/api-error.ts';
import { Button, ButtonLink } from './button.tsx';
import { ErrorNotice } from './notice.tsx';
import styles from './prompt.module.css';

/** Something that Samen has to say or ask, whatever the screen. */
export interface Prompt {
  /** Under this key it stays away once dismissed. */
  key: string;
  text: string;
  hint?: string;
  isUrgent?: boolean;
  action?: { label: string; href: string } | { label: string; run: () => unknown; disabled?: boolean };
  /** `visit`: it is back when Samen is next opened. `device`: never again here. A function ends it in its own way. */
  dismissal: 'visit' | 'device' | (() => unknown);
}

interface Props {
  prompt: Prompt;
  /** How many others wait behind it. */
  waiting?: number;
  onNext?: () => void;
  onDismiss: () => unknown;
}

export function PromptCard({ prompt, waiting = 0, onNext, onDismiss }: Props): ReactNode {
  const { key, text, hint, isUrgent, action } = prompt;
  const t = useTranslations('consent.prompt');
  const doing = useAction(({ running }: { key: string; running: Promise<unknown> }) => running);
  // The card stays from one prompt to the next, so that the keyboard keeps its place.
  const { isPending, error } = doing.variables?.key === key ? doing : { isPending: false, error: null };
  // Started within the tap itself: only then does Safari ask for a permission.
  const mutate = (run: () => unknown): void => doing.mutate({ key, running: new Promise((resolve) => resolve(run())) });
  return (
    <div className={styles.prompt} data-urgent={isUrgent || undefined}>
      <div className={styles.words}>
        <strong>{text}</strong>
        {hint && <p>{hint}</p>}
        {/* For `not_sender`, the takeover sheet opens. */}
        <ErrorNotice error={hasKey(error, 'not_sender') ? null : error} />
      </div>
      {(action ?? waiting > 0) && (
        <div className={styles.actions}>
          {action &&
            ('href' in action ? (
              <ButtonLink href={action.href}>{action.label}</ButtonLink>
            ) : (
              <Button disabled={isPending || action.disabled} onClick={() => mutate(action.run)}>
                {action.label}
              </Button>
            ))}
          {waiting > 0 && (
            <Button variant="quiet" onClick={onNext}>
              {t('more', { count: waiting })}
            </Button>
          )}
        </div>
      )}
      <div className={styles.close}>
        <Button variant="quiet" aria-label={t('dismiss')} disabled={isPending} onClick={() => mutate(onDismiss)}>
          <X />
        </Button>
      </div>
    </div>
  );
}
