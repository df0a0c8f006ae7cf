import { CircleCheck, CircleDashed, Clock, Radio, RadioOff } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { useAction, useDevice, useOverview, usePendingNos } from '../../bindings/use-device.ts';
import type { Me } from '../../device/schemas.ts';
import { useMomentText } from '../../i18n/use-moment-text.ts';
import { Button } from '../../ui/button.tsx';
import { Fact, Facts } from '../../ui/facts.tsx';
import { Hint, Row } from '../../ui/layout.tsx';
import { ErrorNotice } from '../../ui/notice.tsx';
import { Done, Section } from '../../ui/section.tsx';
import { ExpiryWarning } from './expiry-warning.tsx';
import { standing } from './standing.ts';

interface Props {
  /** While the new key is on screen. */
  isNew?: boolean;
  onSendFromHere: () => void;
}

function Details({ tracker, isNew, onSendFromHere }: Props & { tracker: NonNullable<Me['tracker']> }): ReactNode {
  const t = useTranslations('tracker.status');
  const sendFromHere = useTranslations('sending')('sendFromHere');
  const momentText = useMomentText();
  const { me, pairs } = useOverview();
  const isLocated = pairs.some((pair) => pair.share?.my_precision);
  const state = standing(tracker, me.sender, isLocated);

  return (
    <>
      <div aria-live="polite">
        <Facts>
          {tracker.last_used_at === null ? (
            <Fact icon={CircleDashed}>{t('neverUsed')}</Fact>
          ) : (
            <Fact icon={CircleCheck}>
              {isNew ? <strong>{t('first')}</strong> : t('lastUsed', { at: momentText(tracker.last_used_at) })}
            </Fact>
          )}
          <Fact icon={state === 'counts' ? Radio : RadioOff}>{t(state)}</Fact>
          <Fact icon={Clock}>{t('expires', { at: momentText(tracker.expires_at) })}</Fact>
        </Facts>
      </div>
      {state === 'outranked' && tracker.this_device && <Button onClick={onSendFromHere}>{sendFromHere}</Button>}
      {!tracker.this_device && <Hint>{t('elsewhere')}</Hint>}
      <ExpiryWarning />
    </>
  );
}

/** The linked tracker, with Renew and Remove. Nothing when there is none. */
export function TrackerStatus(props: Props): ReactNode {
  const t = useTranslations('tracker.status');
  const { tracker } = useOverview().me;
  const device = useDevice();
  const renew = useAction(() => device.change('renew_tracker', {}));
  const isRemoving = usePendingNos().nos.some(({ name }) => name === 'remove_tracker');
  const [wasRemoving, setWasRemoving] = useState(false);
  if (isRemoving && !wasRemoving) setWasRemoving(true);
  if (!tracker && !wasRemoving) return null;

  return (
    <Section title={t('title')}>
      {tracker ? (
        <>
          <Details tracker={tracker} {...props} />
          {renew.data?.expires_at === tracker.expires_at && <Done>{t('renewed')}</Done>}
          <ErrorNotice error={renew.error} />
          <Row>
            {tracker.this_device && !props.isNew && (
              <Button disabled={renew.isPending} onClick={() => renew.mutate()}>
                {t('renew')}
              </Button>
            )}
            <Button variant="danger" disabled={isRemoving} onClick={device.removeTracker}>
              {t('remove')}
            </Button>
          </Row>
        </>
      ) : (
        <Done>{t('removed')}</Done>
      )}
    </Section>
  );
}
