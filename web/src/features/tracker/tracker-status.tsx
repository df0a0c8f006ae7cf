import { CircleAlert, CircleCheck, CircleDashed, Clock, Radio, RadioOff } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { useAction, useDevice, useOverview, usePendingNos, useTimed } from '../../bindings/use-device.ts';
import { useMomentText } from '../../i18n/use-moment-text.ts';
import { Button } from '../../ui/button.tsx';
import { Fact, Facts } from '../../ui/facts.tsx';
import { Hint } from '../../ui/layout.tsx';
import { ErrorNotice, Notice } from '../../ui/notice.tsx';
import { Done, Section } from '../../ui/section.tsx';
import { endsSoon, followsLastingShare, isFault, isWorthRenewing, type Tracker } from './standing.ts';
import { useStanding } from './use-standing.ts';
import { useUnheardSos } from './use-unheard-sos.ts';

/** Shows for a day after an SOS that notified nobody, and in the key's last days. */
function TrackerWarnings(): ReactNode {
  const t = useTranslations('tracker');
  const momentText = useMomentText();
  const { me, pairs } = useOverview();
  const { tracker } = me;
  const sos = useUnheardSos();
  const isEnding = useTimed((nowMs) => tracker !== null && endsSoon(tracker, pairs, nowMs));
  if (!tracker) return null;
  return (
    <>
      {sos && (
        <Notice>
          <p>{sos.text}</p>
        </Notice>
      )}
      {isEnding && (
        <Notice>
          <p>{t('endsSoon', { at: momentText(tracker.expires_at) })}</p>
        </Notice>
      )}
    </>
  );
}

/** What became of the app's latest post, and what to do about it. */
function LatestPost({ tracker: { last_outcome: outcome, last_used_at } }: { tracker: Tracker }): ReactNode {
  const t = useTranslations('tracker');
  const momentText = useMomentText();
  if (last_used_at === null) return <Fact icon={CircleDashed}>{t('status.neverUsed')}</Fact>;
  const lastUsed = t('status.lastUsed', { at: momentText(last_used_at) });
  // A key that was last used before outcomes were kept.
  if (outcome === null) return <Fact icon={CircleDashed}>{lastUsed}</Fact>;
  return (
    <Fact icon={isFault(outcome) ? CircleAlert : CircleCheck}>
      <strong>{t(`outcome.${outcome}`)}</strong> {isFault(outcome) && t(`remedy.${outcome}`)} {lastUsed}
    </Fact>
  );
}

function Details({ tracker }: { tracker: Tracker }): ReactNode {
  const { offerTakeover } = useDevice();
  const t = useTranslations('tracker.status');
  const sendFromHere = useTranslations('sending')('sendFromHere');
  const momentText = useMomentText();
  const expiry = followsLastingShare(useOverview().pairs) ? 'expiresLasting' : 'expires';
  const state = useStanding(tracker);

  return (
    <>
      <TrackerWarnings />
      <div aria-live="polite">
        <Facts>
          <LatestPost tracker={tracker} />
          <Fact icon={state === 'counts' ? Radio : RadioOff}>{t(state)}</Fact>
          <Fact icon={Clock}>{t(expiry, { at: momentText(tracker.expires_at) })}</Fact>
        </Facts>
      </div>
      {state === 'outranked' && tracker.this_device && <Button onClick={offerTakeover}>{sendFromHere}</Button>}
      {!tracker.this_device && <Hint>{t('elsewhere')}</Hint>}
    </>
  );
}

/** The linked tracker, with Renew and Remove. Nothing when there is none. */
export function TrackerStatus(): ReactNode {
  const t = useTranslations('tracker.status');
  const { tracker } = useOverview().me;
  const device = useDevice();
  const renew = useAction(() => device.change('renew_tracker', {}));
  const canRenew = useTimed((nowMs) => tracker !== null && isWorthRenewing(tracker, nowMs));
  const isRemoving = usePendingNos().nos.some(({ name }) => name === 'remove_tracker');
  const [wasRemoving, setWasRemoving] = useState(false);
  if (isRemoving && !wasRemoving) setWasRemoving(true);
  if (!tracker && !wasRemoving) return null;

  return (
    <Section title={t('title')}>
      {tracker ? (
        <>
          <Details tracker={tracker} />
          {renew.data?.expires_at === tracker.expires_at && <Done>{t('renewed')}</Done>}
          <ErrorNotice error={renew.error} />
          {tracker.this_device && canRenew && (
            <Button disabled={renew.isPending} onClick={() => renew.mutate()}>
              {t('renew')}
            </Button>
          )}
          <Button variant="danger" disabled={isRemoving} onClick={device.removeTracker}>
            {t('remove')}
          </Button>
        </>
      ) : (
        <Done>{t('removed')}</Done>
      )}
    </Section>
  );
}
