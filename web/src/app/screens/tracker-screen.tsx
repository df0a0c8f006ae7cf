import { useMutation } from '@tanstack/react-query';
import { Radio } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useDevice, useOverview, usePendingNos } from '../../bindings/use-device.ts';
import type { Reply } from '../../device/calls.ts';
import type { Device } from '../../device/device.ts';
import { ConfirmWithPassword } from '../../features/account/confirm-with-password.tsx';
import { QrCode } from '../../features/invitations/qr-code.tsx';
import { AppSteps } from '../../features/tracker/app-steps.tsx';
import { HomeScreenFirst, OnYourPhone, UnusableAddress } from '../../features/tracker/first-things.tsx';
import { Meaning } from '../../features/tracker/meaning.tsx';
import { Emblem } from '../../features/tracker/parts.tsx';
import { isPrivateAddress, type Reach } from '../../features/tracker/reach.ts';
import { isSameKey } from '../../features/tracker/standing.ts';
import { TrackerStatus } from '../../features/tracker/tracker-status.tsx';
import { useReach } from '../../features/tracker/use-reach.ts';
import { paths } from '../../lib/paths.ts';
import { Button } from '../../ui/button.tsx';
import { Card, Hint } from '../../ui/layout.tsx';
import { Page } from '../../ui/page.tsx';
import { Section } from '../../ui/section.tsx';

async function linkTracker(device: Device, password: string | null): Promise<Reply<'link_tracker'>> {
  if (password !== null) await device.account.checkPassword(password);
  return device.linkTracker();
}

function FirstThing({ reach }: { reach: Exclude<Reach, { kind: 'ready' }> }): ReactNode {
  const t = useTranslations('tracker.desktop');
  if (reach.kind === 'address') return <UnusableAddress fault={reach.fault} />;
  if (reach.kind === 'homeScreen') return <HomeScreenFirst />;
  const url = new URL(paths.tracker, reach.appUrl).href;
  return <OnYourPhone url={url} qrCode={<QrCode text={url} label={t('qrCode')} />} />;
}

export function TrackerScreen(): ReactNode {
  const t = useTranslations('tracker');
  const { me, pairs } = useOverview();
  const { tracker } = me;
  const device = useDevice();
  const reach = useReach();
  const isRemoving = usePendingNos().nos.some(({ name }) => name === 'remove_tracker');
  // The only place that holds the key, and only while this screen is open.
  const linking = useMutation({ mutationFn: (password: string | null) => linkTracker(device, password), gcTime: 0 });
  const made = linking.data;

  if (reach.kind === 'ready' && tracker && !isRemoving && made && isSameKey(tracker, pairs, made.expires_at)) {
    return (
      <Page title={t('title')} backTo={paths.home}>
        <AppSteps phone={reach.phone} serverUrl={reach.serverUrl} tracker={tracker} secret={made.key} />
      </Page>
    );
  }

  const question = (
    <>
      <Meaning />
      {reach.kind === 'ready' && isPrivateAddress(reach.serverUrl) && <Hint>{t('address.private')}</Hint>}
      <ConfirmWithPassword attempt={linking}>
        <Button variant={tracker?.last_used_at ? 'secondary' : 'primary'} type="submit" disabled={linking.isPending}>
          {t(tracker ? 'replace.submit' : 'link')}
        </Button>
      </ConfirmWithPassword>
    </>
  );
  return (
    <Page title={t('title')} backTo={paths.home}>
      <TrackerStatus />
      {reach.kind !== 'ready' ? (
        <FirstThing reach={reach} />
      ) : tracker ? (
        <Section title={t('replace.title')} intro={t('replace.intro')}>
          {question}
        </Section>
      ) : (
        <Card>
          <Emblem icon={Radio} />
          {question}
        </Card>
      )}
    </Page>
  );
}
