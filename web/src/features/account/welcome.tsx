import { Eye, EyeOff, ScrollText } from 'lucide-react';
import { type ReactNode, Suspense } from 'react';
import { useTranslations } from 'use-intl';
import { Fact, Facts } from '../../ui/facts.tsx';
import { HelpLink } from '../../ui/help-link.tsx';
import { Card, Hint, Stack } from '../../ui/layout.tsx';
import { NameMark } from '../../ui/name-mark.tsx';
import { Loading } from '../../ui/notice.tsx';
import { AuthForm } from './auth-form.tsx';
import styles from './welcome.module.css';

export function Welcome({ invited }: { invited: boolean }): ReactNode {
  const t = useTranslations('account');
  return (
    <main className={styles.welcome}>
      <Stack>
        <NameMark />
        <h1>{t(invited ? 'invited' : 'headline')}</h1>
        {invited && <p>{t('invitedNext')}</p>}
        <Facts>
          <Fact icon={Eye}>{t('willSee')}</Fact>
          <Fact icon={EyeOff}>{t('willNotSee')}</Fact>
          <Fact icon={ScrollText}>{t('looks')}</Fact>
        </Facts>
      </Stack>
      <Stack>
        <Card>
          <Suspense fallback={<Loading />}>
            <AuthForm />
          </Suspense>
        </Card>
        <Hint>{t('limits')}</Hint>
        <HelpLink />
      </Stack>
    </main>
  );
}
