import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import type { Precision, Terms } from '../../api/schemas.ts';
import { locatesMe } from '../../lib/who-sees.ts';
import { Button } from '../../ui/button.tsx';
import { Card, Row } from '../../ui/layout.tsx';
import { ErrorNotice } from '../../ui/notice.tsx';
import { ConsentSummary } from './consent-summary.tsx';
import styles from './consent.module.css';

interface Props {
  name: string;
  terms: Terms;
  startsNow: boolean;
  /** The first step: the terms, to read or to choose. */
  title: string;
  children: ReactNode;
  busy: boolean;
  error: Error | null;
  onYes: (precision: Precision | null) => void;
  onNo: () => void;
}

function focus(heading: HTMLElement | null): void {
  heading?.focus();
}

/** The terms, then the summary. No is on both steps, and looks just like the way forward. */
export function ConsentSteps({ name, terms, startsNow, title, children, busy, error, onYes, onNo }: Props): ReactNode {
  const t = useTranslations('consent');
  const [step, setStep] = useState<1 | 2>(1);
  const precision = locatesMe(terms.direction) ? 'exact' : null;

  return (
    <Card key={step}>
      <p className={styles.progress}>
        {t('step', { step, steps: 2 })}
        <span data-reached />
        <span data-reached={step === 2 || undefined} />
      </p>
      <h2 tabIndex={-1} ref={focus}>
        {step === 1 ? title : t('summaryTitle')}
      </h2>
      {step === 1 ? children : <ConsentSummary name={name} terms={terms} precision={precision} startsNow={startsNow} />}
      <ErrorNotice error={error} />
      <Row>
        <Button disabled={busy} onClick={onNo}>
          {t('no')}
        </Button>
        <Button
          disabled={busy}
          onClick={(event) => {
            if (step === 1) setStep(2);
            // The second half of a double click on Continue is no yes.
            else if (event.detail < 2) onYes(precision);
          }}
        >
          {t(step === 1 ? 'continue' : 'yes')}
        </Button>
      </Row>
    </Card>
  );
}
