import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { Reply } from '../../api/functions.ts';
import { useOverview } from '../../api/overview.ts';
import { refetchState } from '../../api/query-client.ts';
import { rpc } from '../../api/rpc.ts';
import { ConfirmWithPassword } from '../../features/account/confirm-with-password.tsx';
import { moveToFreshSignIn } from '../../features/account/fresh-sign-in.ts';
import { useSending } from '../../features/sending/sending-context.ts';
import { AppSteps } from '../../features/tracker/app-steps.tsx';
import { Meaning } from '../../features/tracker/meaning.tsx';
import { TrackerStatus } from '../../features/tracker/tracker-status.tsx';
import { paths } from '../../lib/paths.ts';
import { Button } from '../../ui/button.tsx';
import { Page } from '../../ui/page.tsx';
import { Section } from '../../ui/section.tsx';

/** The key belongs to the sign-in that makes it, so the one that the password gives becomes this device's own. */
async function linkTracker(password: string | null): Promise<Reply<'link_tracker'>> {
  if (password !== null) await moveToFreshSignIn(password);
  const linked = await rpc('link_tracker', {});
  await refetchState();
  return linked;
}

export function TrackerScreen(): ReactNode {
  const t = useTranslations('tracker');
  const { tracker } = useOverview().me;
  const { setIsOffering } = useSending();
  // The only place that holds the key, and only while this screen is open.
  const linking = useMutation({ mutationFn: linkTracker, gcTime: 0 });
  const secret = linking.data && linking.data.expires_at === tracker?.expires_at ? linking.data.key : null;
  const step = tracker ? 'replace' : 'link';

  return (
    <Page title={t('title')} backTo={paths.home}>
      {secret && <AppSteps secret={secret} />}
      <TrackerStatus isNew={secret !== null} onSendFromHere={() => setIsOffering(true)} />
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
