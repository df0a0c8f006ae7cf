import { type ReactNode, Suspense } from 'react';
import { useTranslations } from 'use-intl';
import { useLocationProperty } from 'wouter/use-browser-location';
import { LanguageSwitch } from '../../i18n/language-switch.tsx';
import { HelpLink } from '../../ui/help-link.tsx';
import { Card, Stack } from '../../ui/layout.tsx';
import { NameMark } from '../../ui/name-mark.tsx';
import { Loading, Notice } from '../../ui/notice.tsx';
import { Title } from '../../ui/page.tsx';
import { Spread } from '../../ui/section.tsx';
import { Together } from '../../ui/together.tsx';
import { Entrance } from './entrance.tsx';
import { useIsLinkDead } from './use-is-link-dead.ts';
import styles from './welcome.module.css';

export function Welcome({ hasLink }: { hasLink: boolean }): ReactNode {
  const t = useTranslations('account');
  const fragment = useLocationProperty(() => location.hash.slice(1));
  const linkCode = hasLink ? fragment : '';
  const isLinkDead = useIsLinkDead(linkCode);
  const invited = hasLink && !isLinkDead;
  return (
    <main className={styles.welcome} data-invited={hasLink || undefined}>
      <Spread>
        <NameMark />
        <LanguageSwitch />
      </Spread>
      <Stack>
        <Together />
        <Title text={t(invited ? 'invited' : 'headline')} />
        <p>{t(invited ? 'invitedNext' : 'looks')}</p>
        {isLinkDead && <Notice>{t('signups.deadLink')}</Notice>}
      </Stack>
      <Stack>
        <Card>
          <Suspense fallback={<Loading />}>
            <Entrance linkCode={isLinkDead ? '' : linkCode} />
          </Suspense>
        </Card>
        <HelpLink />
      </Stack>
    </main>
  );
}
