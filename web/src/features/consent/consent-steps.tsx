import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { usePendingNos, useTimed } from '../../bindings/use-device.ts';
import type { Precision, Share, Terms } from '../../device/schemas.ts';
import { locatesMe } from '../../device/who-sees.ts';
import { useDurationText } from '../../i18n/use-duration-text.ts';
import { timeLeftS } from '../../lib/duration.ts';
import { Button } from '../../ui/button.tsx';
import { Card, Hint, Row } from '../../ui/layout.tsx';
import { useStepBack } from '../../ui/page.tsx';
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

function Shortening({ share, terms }: { share: Share; terms: Terms }): ReactNode {
  const t = useTranslations('consent');
  const durationText = useDurationText();
  const leftS = useTimed((nowMs) => timeLeftS(share.ends_at, nowMs));
  // What is left is rounded up to a minute.
  return leftS - 60 > terms.duration_s && <strong>{t('shortens', { duration: durationText(leftS) })}</strong>;
}

/** The terms, then the summary. No is on both steps, looks just like the way forward, and is never disabled. */
export function ConsentSteps(props: Props): ReactNode {
  const { name, terms, share, startsNow, title, children, busy, error, onYes, onNo } = props;
  const t = useTranslations('consent');
  const [step, setStep] = useState<1 | 2>(1);
  const [chosen, setChosen] = useState<Precision | null>(null);
  const { isAnyPending } = usePendingNos();
  useStepBack(step === 2 ? () => setStep(1) : null);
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
      {share && <Shortening share={share} terms={terms} />}
      {step === 2 && share?.live === false && <Hint>{t('staysPaused')}</Hint>}
      {isAnyPending && <Hint>{t('waitForStop')}</Hint>}
      <YesError error={error} />
      <Row>
        <Button onClick={onNo}>{t('no')}</Button>
        <Button disabled={busy || isAnyPending} onClick={() => (step === 1 ? setStep(2) : onYes(precision))}>
          {t(step === 1 ? 'continue' : 'yes')}
        </Button>
      </Row>
    </Card>
  );
}
