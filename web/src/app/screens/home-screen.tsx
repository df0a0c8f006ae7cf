import { ShieldCheck, UserPlus, UserRound } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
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
import { Spread } from '../../ui/section.tsx';

export function HomeScreen(): ReactNode {
  const t = useTranslations();
  // Fetched ahead, so that Stop everything is within reach when the signal drops.
  useEffect(() => void import('./safety-screen.tsx').catch(() => {}), []);
  return (
    <Page>
      <Spread>
        <NameMark />
        <ButtonLink href={paths.safety}>
          <ShieldCheck />
          {t('safety.title')}
        </ButtonLink>
      </Spread>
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
      <ButtonLink variant="quiet" href={paths.account}>
        <UserRound />
        {t('account.title')}
      </ButtonLink>
      <SignOut />
    </Page>
  );
}
