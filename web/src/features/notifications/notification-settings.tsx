import { useMutation, useQueryClient } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useDevice, useOverview } from '../../bindings/use-device.ts';
import { ApiError } from '../../device/api-error.ts';
import { Button } from '../../ui/button.tsx';
import { Hint } from '../../ui/layout.tsx';
import { ErrorNotice, Notice } from '../../ui/notice.tsx';
import { Section } from '../../ui/section.tsx';
import { useChoice } from './choice.ts';
import { isUnknownPushService, type PushState, turnOff, turnOn } from './subscription.ts';
import { usePushState } from './use-push-state.ts';

function Problem({ error }: { error: Error }): ReactNode {
  const t = useTranslations('notifications');
  if (isUnknownPushService(error)) return <Notice>{t('unknownService')}</Notice>;
  return error instanceof ApiError ? <ErrorNotice error={error} /> : <Notice>{t('failed')}</Notice>;
}

export function NotificationSettings(): ReactNode {
  const t = useTranslations('notifications');
  const common = useTranslations('common');
  const personId = useOverview().me.id;
  const owner = { device: useDevice(), personId };
  const queryClient = useQueryClient();
  const isChosen = useChoice(personId) === 'on';
  const push = usePushState(personId);
  const change = useMutation({
    mutationFn: (changing: Promise<PushState>) => changing,
    onSuccess: (state) => queryClient.setQueryData(['push', personId], state),
  });
  const state = push.isError ? undefined : push.data;
  const offersOff = state === 'on' || (state === undefined && isChosen);
  const error = change.error ?? push.error;

  // Safari asks only from within the tap itself.
  const toggle = (): void =>
    change.mutate(offersOff ? turnOff(owner) : turnOn(owner, Notification.requestPermission()));

  if (state === 'noPushOnServer')
    return (
      <Section title={t('title')}>
        <Hint>{t(`state.${state}`)}</Hint>
      </Section>
    );
  return (
    <Section title={t('title')} intro={t('sent')}>
      <Hint>{t('privacy')}</Hint>
      <p aria-live="polite">{change.isPending ? t('changing') : state && t(`state.${state}`)}</p>
      {error && <Problem error={error} />}
      {push.isError && <Button onClick={() => void push.refetch()}>{common('tryAgain')}</Button>}
      {(offersOff || state === 'off') && (
        <Button disabled={change.isPending} onClick={toggle}>
          {t(offersOff ? 'turnOff' : 'turnOn')}
        </Button>
      )}
    </Section>
  );
}
