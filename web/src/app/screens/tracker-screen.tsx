import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useDevice, useOverview } from '../../bindings/use-device.ts';
import type { Reply } from '../../device/calls.ts';
import type { Device } from '../../device/device.ts';
import { ConfirmWithPassword } from '../../features/account/confirm-with-password.tsx';
import { AppSteps } from '../../features/tracker/app-steps.tsx';
import { Meaning } from '../../features/tracker/meaning.tsx';
import { TrackerStatus } from '../../features/tracker/tracker-status.tsx';
import { paths } from '../../lib/paths.ts';
import { Button } from '../../ui/button.tsx';
import { Page } from '../../ui/page.tsx';
import { Section } from '../../ui/section.tsx';

async function linkTracker(device: Device, password: string | null): Promise<Reply<'link_tracker'>> {
  if (password !== null) await device.account.checkPassword(password);
  return device.change('link_tracker', {});
}

export function TrackerScreen(): ReactNode {
  const t = useTranslations('tracker');
  const { tracker } = useOverview().me;
  const device = useDevice();
  // The only place that holds the key, and only while this screen is open.
  const linking = useMutation({ mutationFn: (password: string | null) => linkTracker(device, password), gcTime: 0 });
  const secret = linking.data && linking.data.expires_at === tracker?.expires_at ? linking.data.key : null;
  const step = tracker ? 'replace' : 'link';

  return (
    <Page title={t('title')} backTo={paths.home}>
      {secret && <AppSteps secret={secret} />}
      <TrackerStatus isNew={secret !== null} onSendFromHere={device.offerTakeover} />
      <Meaning />
      {!secret && (
        <Section title={t(`${step}.title`)} intro={t(`${step}.intro`)}>
          <ConfirmWithPassword attempt={linking}>
            <Button variant={tracker ? 'secondary' : 'primary'} type="submit" disabled={linking.isPending}>
              {t(`${step}.submit`)}
            </Button>
          </ConfirmWithPassword>
        </Section>
      )}
    </Page>
  );
}
