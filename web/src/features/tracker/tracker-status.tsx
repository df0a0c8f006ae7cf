import { CircleCheck, CircleDashed, Clock, Radio, RadioOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useOverview } from '../../api/overview.ts';
import type { Me } from '../../api/schemas.ts';
import { useAction } from '../../api/use-action.ts';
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
  const renew = useAction('renew_tracker');
  const remove = useAction('remove_tracker');
  if (!tracker && !remove.isSuccess) return null;

  return (
    <Section title={t('title')}>
      {tracker ? (
        <>
          <Details tracker={tracker} {...props} />
          {renew.data?.expires_at === tracker.expires_at && <Done>{t('renewed')}</Done>}
          <ErrorNotice error={remove.error ?? renew.error} />
          <Row>
            {tracker.this_device && !props.isNew && (
              <Button disabled={renew.isPending} onClick={() => renew.mutate({})}>
                {t('renew')}
              </Button>
            )}
            <Button variant="danger" disabled={remove.isPending} onClick={() => remove.mutate({})}>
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
