import { UserPlus } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { SignOut } from '../../features/account/sign-out.tsx';
import { OpenInvitations } from '../../features/invitations/open-invitations.tsx';
import { PeopleList } from '../../features/people/people-list.tsx';
import { SendingHelp } from '../../features/sending/sending-help.tsx';
import { paths } from '../../lib/paths.ts';
import { ButtonLink } from '../../ui/button.tsx';
import { Stack } from '../../ui/layout.tsx';
import { NameMark } from '../../ui/name-mark.tsx';
import { Page } from '../../ui/page.tsx';

export function HomeScreen(): ReactNode {
  const t = useTranslations();
  return (
    <Page>
      <NameMark />
      <h1>{t('common.home')}</h1>
      <SendingHelp />
      <PeopleList />
      <Stack>
        <ButtonLink variant="primary" href={paths.newInvitation}>
          <UserPlus />
          {t('invitations.invite')}
        </ButtonLink>
        <ButtonLink href={paths.invitation}>{t('invitations.haveOne')}</ButtonLink>
      </Stack>
      <OpenInvitations />
      <SignOut />
    </Page>
  );
}
