import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { PasswordForm } from '../../features/account/password-form.tsx';
import { EncryptionSection } from '../../features/encryption/encryption-section.tsx';
import { OpenInvitations } from '../../features/invitations/open-invitations.tsx';
import { AccountLog } from '../../features/log/account-log.tsx';
import { RemovedPeople } from '../../features/safety/removed-people.tsx';
import { SignIns } from '../../features/safety/sign-ins.tsx';
import { StopEverything } from '../../features/safety/stop-everything.tsx';
import { Viewers } from '../../features/safety/viewers.tsx';
import { TrackerStatus } from '../../features/tracker/tracker-status.tsx';
import { paths } from '../../lib/paths.ts';
import { Stack } from '../../ui/layout.tsx';
import { Columns, Page } from '../../ui/page.tsx';
import { Section } from '../../ui/section.tsx';

export function SafetyScreen(): ReactNode {
  const t = useTranslations('safety');
  return (
    <Page wide title={t('title')} backTo={paths.home}>
      <Columns>
        <Stack>
          <Viewers />
          <StopEverything passwordForm={<PasswordForm />} />
          <OpenInvitations whenNone={t('noInvitations')} />
          <EncryptionSection />
        </Stack>
        <Stack>
          <TrackerStatus />
          <SignIns />
          <RemovedPeople />
          <Section title={t('log.title')} intro={t('log.intro')}>
            <AccountLog />
          </Section>
        </Stack>
      </Columns>
    </Page>
  );
}
