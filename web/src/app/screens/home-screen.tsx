import { LifeBuoy, MailOpen, ShieldCheck, Smartphone, UserPlus, UserRound } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { useTranslations } from 'use-intl';
import { SignOut } from '../../features/account/sign-out.tsx';
import { OpenInvitations } from '../../features/invitations/open-invitations.tsx';
import { PeopleList } from '../../features/people/people-list.tsx';
import { SendingHelp } from '../../features/sending/sending-help.tsx';
import { TrackerWarnings } from '../../features/tracker/warnings.tsx';
import { paths } from '../../lib/paths.ts';
import { ButtonLink } from '../../ui/button.tsx';
import { Stack } from '../../ui/layout.tsx';
import { Menu, MenuLink } from '../../ui/menu.tsx';
import { NameMark } from '../../ui/name-mark.tsx';
import { Columns, Page, Title } from '../../ui/page.tsx';
import { Spread } from '../../ui/section.tsx';

export function HomeScreen(): ReactNode {
  const t = useTranslations();
  // Fetched ahead, so that Stop everything is within reach when the signal drops.
  useEffect(() => void import('./safety-screen.tsx').catch(() => {}), []);
  return (
    <Page wide>
      <Spread>
        <NameMark />
        <ButtonLink href={paths.safety}>
          <ShieldCheck />
          {t('safety.title')}
        </ButtonLink>
      </Spread>
      <Title text={t('common.home')} />
      <Columns>
        <Stack>
          <SendingHelp />
          <TrackerWarnings>
            <ButtonLink href={paths.tracker}>{t('tracker.status.title')}</ButtonLink>
          </TrackerWarnings>
          <PeopleList />
          <ButtonLink variant="primary" href={paths.newInvitation}>
            <UserPlus />
            {t('invitations.invite')}
          </ButtonLink>
        </Stack>
        <Stack>
          <OpenInvitations />
          <Menu>
            <MenuLink icon={MailOpen} href={paths.invitation}>
              {t('invitations.haveOne')}
            </MenuLink>
            <MenuLink icon={Smartphone} href={paths.tracker}>
              {t('tracker.title')}
            </MenuLink>
            <MenuLink icon={UserRound} href={paths.account}>
              {t('account.title')}
            </MenuLink>
            <MenuLink icon={LifeBuoy} href={paths.help}>
              {t('help.title')}
            </MenuLink>
          </Menu>
          <SignOut />
        </Stack>
      </Columns>
    </Page>
  );
}
