import { Pause, Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useAction, useDevice, useOverview, usePendingNos } from '../../bindings/use-device.ts';
import type { Pair, Share } from '../../device/schemas.ts';
import { usePartnerName } from '../../i18n/use-partner-name.ts';
import { Button } from '../../ui/button.tsx';
import { Card, Hint } from '../../ui/layout.tsx';
import { YesError } from './yes-error.tsx';

export function PauseButton({ pair }: { pair: Pair }): ReactNode {
  const t = useTranslations('consent');
  const { pause } = useDevice();
  return (
    <Button onClick={() => pause(pair.id)}>
      <Pause />
      {t('pause')}
    </Button>
  );
}

/** Each person has their own pause, and can lift only that one. */
export function Paused({ pair, share }: { pair: Pair; share: Share }): ReactNode {
  const t = useTranslations('consent');
  const name = usePartnerName(pair);
  const { isAnyPending } = usePendingNos();
  const resume = useAction(useDevice().resume);
  const hasTracker = useOverview().me.tracker?.this_device;

  if (!share.paused_by_me) {
    return (
      <Card>
        <p>{t('pausedByPartner', { name })}</p>
        <Hint>{t('pauseToo')}</Hint>
        <PauseButton pair={pair} />
      </Card>
    );
  }
  return (
    <Card>
      <p>{t('pausedByMe')}</p>
      <Hint>
        {share.paused_by_partner
          ? t('pausedByBoth', { name })
          : t(`onResume.${share.my_precision ?? 'nothing'}`, { name })}
      </Hint>
      {hasTracker && share.my_precision && <Hint>{t('withTracker')}</Hint>}
      <YesError error={resume.error} />
      {isAnyPending && <Hint>{t('waitForStop')}</Hint>}
      <Button variant="primary" disabled={resume.isPending || isAnyPending} onClick={() => resume.mutate(pair.id)}>
        <Play />
        {t('resume')}
      </Button>
    </Card>
  );
}
