import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { Reply } from '../../api/functions.ts';
import { rpc } from '../../api/rpc.ts';
import { useAction } from '../../api/use-action.ts';
import { useMomentText } from '../../i18n/use-moment-text.ts';
import { paths } from '../../lib/paths.ts';
import { Button, ButtonLink } from '../../ui/button.tsx';
import { Hint } from '../../ui/layout.tsx';
import { ErrorNotice, Loading } from '../../ui/notice.tsx';
import { Done, Section } from '../../ui/section.tsx';
import { deviceName } from './device-name.ts';
import styles from './safety.module.css';

interface RowProps {
  signIn: Reply<'list_sign_ins'>[number];
  busy: boolean;
  onEnd: () => void;
}

function SignInRow({ signIn, busy, onEnd }: RowProps): ReactNode {
  const t = useTranslations('safety.signIns');
  const momentText = useMomentText();
  const { browser, system } = deviceName(signIn.user_agent);
  const device = browser && system ? t('device', { browser, system }) : (browser ?? system ?? t('unknownDevice'));

  return (
    <li>
      <div>
        <strong>{device}</strong>
        <Hint>{t('since', { at: momentText(signIn.created_at) })}</Hint>
        <p className={styles.tags}>
          {signIn.this_device && <span>{t('thisDevice')}</span>}
          {signIn.is_sender && <span>{t('sender')}</span>}
        </p>
      </div>
      {!signIn.this_device && (
        <Button variant="quiet" aria-label={t('endNamed', { device })} disabled={busy} onClick={onEnd}>
          {t('end')}
        </Button>
      )}
    </li>
  );
}

export function SignIns(): ReactNode {
  const t = useTranslations('safety.signIns');
  const signIns = useQuery({ queryKey: ['sign-ins'], queryFn: () => rpc('list_sign_ins', {}) });
  const end = useAction('end_sign_in');

  return (
    <Section title={t('title')} intro={t('intro')}>
      {signIns.isPending && <Loading />}
      {signIns.data && (
        <ul className={styles.list}>
          {signIns.data.map((signIn) => (
            <SignInRow
              key={signIn.id}
              signIn={signIn}
              busy={end.isPending}
              onEnd={() => end.mutate({ sign_in_id: signIn.id })}
            />
          ))}
        </ul>
      )}
      <ErrorNotice error={signIns.error} onRetry={() => void signIns.refetch()} />
      <ErrorNotice error={end.error} />
      {end.isSuccess && (
        <>
          <Done>{t('ended')}</Done>
          <ButtonLink href={paths.account}>{t('changePassword')}</ButtonLink>
        </>
      )}
    </Section>
  );
}
