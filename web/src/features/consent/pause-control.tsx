import { ChevronDown, Pause, Play } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import { useAction, useDevice, useOverview, usePendingNos, useTimed } from '../../bindings/use-device.ts';
import type { Pair, Share } from '../../device/schemas.ts';
import { usePartnerName } from '../../i18n/use-partner-name.ts';
import { Button } from '../../ui/button.tsx';
import { catchFocus, reveal } from '../../ui/focus.ts';
import { Hint } from '../../ui/layout.tsx';
import styles from './consent.module.css';
import { nextMorning } from './morning.ts';
import { YesError } from './yes-error.tsx';

const HOUR_S = 3600;

interface Props {
  pairs: Pair[];
  label: string;
}

function PauseChoices({ onPause, onCancel }: { onPause: (forS?: number) => void; onCancel: () => void }): ReactNode {
  const t = useTranslations();
  const format = useFormatter();
  const { nowMs } = useDevice();
  const untilMorning = useTimed((atMs) => {
    const morning = nextMorning(atMs);
    const time = format.dateTime(morning.atMs, { timeStyle: 'short' });
    return t(morning.isToday ? 'consent.pauseFor.today' : 'consent.pauseFor.tomorrow', { time });
  });
  // Ahead of the card around it, which Escape closes.
  useEffect(() => {
    const cancelOnEscape = (event: KeyboardEvent): void => {
      if (event.key !== 'Escape') return;
      event.preventDefault();
      onCancel();
    };
    document.addEventListener('keydown', cancelOnEscape, true);
    return () => document.removeEventListener('keydown', cancelOnEscape, true);
  }, [onCancel]);

  return (
    <fieldset className={styles.pauses} aria-label={t('consent.pauseFor.title')}>
      <Button ref={reveal} onClick={() => onPause(HOUR_S)}>
        {t('consent.pauseFor.hour')}
      </Button>
      <Button onClick={() => onPause(nextMorning(nowMs()).forS)}>{untilMorning}</Button>
      <Button onClick={() => onPause()}>{t('consent.pauseFor.open')}</Button>
      <Button variant="quiet" onClick={onCancel}>
        {t('common.cancel')}
      </Button>
    </fieldset>
  );
}

/** One tap pauses until I resume. Only my sender can agree to a resume in advance, so only it offers a time. */
export function PauseButton({ pairs, label }: Props): ReactNode {
  const t = useTranslations('consent');
  const device = useDevice();
  const isSender = useOverview().me.sender === 'this_device';
  const [step, setStep] = useState<'closed' | 'open' | 'cancelled'>('closed');

  function pause(forS?: number): void {
    for (const { id, share } of pairs) device.pause(id, share ? forS : undefined);
    setStep('closed');
  }

  if (step === 'open') return <PauseChoices onPause={pause} onCancel={() => setStep('cancelled')} />;
  return (
    <div className={styles.split}>
      <Button onClick={() => pause()}>
        <Pause />
        {label}
      </Button>
      {isSender && pairs.some(({ share }) => share && !share.paused_by_me) && (
        <Button
          ref={step === 'cancelled' ? catchFocus : undefined}
          aria-label={t('pauseFor.title')}
          onClick={() => setStep('open')}
        >
          <ChevronDown />
        </Button>
      )}
    </div>
  );
}

/** Each person has their own pause, and can lift only that one. */
export function ResumeButton({ pairs, label }: Props): ReactNode {
  const device = useDevice();
  const { isAnyPending } = usePendingNos();
  const resume = useAction(() => Promise.all(pairs.map(({ id }) => device.resume(id))));
  return (
    <>
      <Button variant="primary" disabled={resume.isPending || isAnyPending} onClick={() => resume.mutate()}>
        <Play />
        {label}
      </Button>
      <YesError error={resume.error} />
    </>
  );
}

/** What a pause means, and what would end it. */
export function PauseExplained({ pair, share }: { pair: Pair; share: Share }): ReactNode {
  const t = useTranslations('consent');
  const name = usePartnerName(pair);
  const hasTracker = useOverview().me.tracker?.this_device;
  if (!share.paused_by_me) return <Hint>{t('pausedByPartner', { name })}</Hint>;
  return (
    <Hint>
      {share.paused_by_partner
        ? t('pausedByBoth', { name })
        : t(`onResume.${share.my_precision ?? 'nothing'}`, { name })}{' '}
      {hasTracker && share.my_precision && t('withTracker')}
    </Hint>
  );
}
