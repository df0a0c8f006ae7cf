import { type ReactNode, useEffect, useState } from 'react';
import { useTranslations } from 'use-intl';
import { Redirect, useLocation } from 'wouter';
import { useDevice, useOverview } from '../../bindings/use-device.ts';
import { paths } from '../../lib/paths.ts';
import { Button } from '../../ui/button.tsx';
import { CardTop } from '../../ui/card-top.tsx';
import { Title } from '../../ui/page.tsx';
import styles from './check-ins.module.css';
import type { Pin } from './point-form.tsx';
import { RunningCard } from './running-card.tsx';
import { StartForm } from './start-form.tsx';
import { useRunning, useViewers } from './use-running.ts';

interface Props {
  /** The person from whose card it was opened. */
  pairId: string | undefined;
  /** Absent where there is no map. */
  pin?: Pin;
}

/** My check-ins that run, and the way to start one. */
export function CheckInPanel({ pairId, pin }: Props): ReactNode {
  const t = useTranslations();
  const { offerTakeover } = useDevice();
  const [, navigate] = useLocation();
  const isSender = useOverview().me.sender === 'this_device';
  const running = useRunning();
  const free = useViewers().filter((pair) => !running.some(({ pairs }) => pairs.includes(pair)));
  // It stays true when a start fails for some, so that the form can say so.
  const [isStarting, setIsStarting] = useState(running.length === 0 || free.some(({ id }) => id === pairId));
  const hasForm = free.length > 0 && isStarting;
  const backTo = pairId ? paths.pair(pairId) : paths.home;
  const setDraft = pin?.setDraft;
  useEffect(() => () => setDraft?.(null), [setDraft, hasForm]);

  // It has ended by itself or elsewhere. A form would put Start where "I am there" was.
  if (!isStarting && running.length === 0) return <Redirect to={backTo} replace />;
  return (
    <div className={styles.panel}>
      <CardTop closeTo={backTo}>
        <Title text={t('checkIns.title')} state={`${hasForm} ${Boolean(pin?.draft)}`} />
      </CardTop>
      {!pin?.draft &&
        running.map((each) => <RunningCard key={each.key} running={each} onClosed={() => navigate(backTo)} />)}
      {hasForm && isSender && (
        <StartForm pairs={free} firstId={pairId} pin={pin} onStarted={() => setIsStarting(false)} />
      )}
      {hasForm && !isSender && (
        <>
          <p>{t('checkIns.notSender')}</p>
          <Button onClick={offerTakeover}>{t('sending.sendFromHere')}</Button>
        </>
      )}
      {!hasForm && free.length > 0 && (
        <Button variant="quiet" onClick={() => setIsStarting(true)}>
          {t('checkIns.another')}
        </Button>
      )}
      {free.length + running.length === 0 && <p>{t('checkIns.nobody')}</p>}
    </div>
  );
}
