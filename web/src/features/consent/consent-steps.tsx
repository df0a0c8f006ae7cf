import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import type { Precision, Share, Terms } from '../../api/schemas.ts';
import { useStops } from '../../api/stop/use-stops.ts';
import { locatesMe } from '../../lib/who-sees.ts';
import { Button } from '../../ui/button.tsx';
import { Card, Hint, Row } from '../../ui/layout.tsx';
import { ConsentSummary } from './consent-summary.tsx';
import styles from './consent.module.css';
import { PrecisionChoice } from './precision-choice.tsx';
import { YesError } from './yes-error.tsx';

interface Props {
  name: string;
  terms: Terms;
  /** The share that these terms would renew. */
  share?: Share | null;
  startsNow: boolean;
  /** The first step: the terms, to read or to choose. */
  title: string;
  children: ReactNode;
  busy: boolean;
  error: Error | null;
  onYes: (precision: Precision | null) => void;
  onNo: () => void;
}

/** A proposal can arrive at any moment, and must not take the keyboard away from Stop or from a field. */
function focus(heading: HTMLElement | null): void {
  if (!document.activeElement?.matches('header *, input')) heading?.focus();
}

/** The terms, then the summary. No is on both steps, and looks just like the way forward. */
export function ConsentSteps(props: Props): ReactNode {
  const { name, terms, share, startsNow, title, children, busy, error, onYes, onNo } = props;
  const t = useTranslations('consent');
  const [step, setStep] = useState<1 | 2>(1);
  const [chosen, setChosen] = useState<Precision | null>(null);
  const { isAnyPending } = useStops();
  // A renewal never makes someone more precise unasked.
  const precision = locatesMe(terms.direction) ? (chosen ?? share?.my_precision ?? 'exact') : null;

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
      {step === 1 && precision && <PrecisionChoice name={name} value={precision} onChange={setChosen} />}
      {step === 2 && share?.live === false && <Hint>{t('staysPaused')}</Hint>}
      {isAnyPending && <Hint>{t('waitForStop')}</Hint>}
      <YesError error={error} />
      <Row>
        <Button disabled={busy} onClick={onNo}>
          {t('no')}
        </Button>
        <Button
          disabled={busy || isAnyPending}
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
