import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { useDevice, usePendingNos } from '../../bindings/use-device.ts';
import type { Reply } from '../../device/calls.ts';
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
  const device = useDevice();
  const signIns = useQuery({ queryKey: ['sign-ins'], queryFn: () => device.call('list_sign_ins', {}) });
  const { nos } = usePendingNos();
  const [hasEnded, setHasEnded] = useState(false);
  const ending = nos.flatMap(({ name, args }) => (name === 'end_sign_in' ? args.sign_in_id : []));
  if (ending.length > 0 && !hasEnded) setHasEnded(true);

  return (
    <Section title={t('title')} intro={t('intro')}>
      {signIns.isPending && <Loading />}
      {signIns.data && (
        <ul className={styles.list}>
          {signIns.data.map((signIn) => (
            <SignInRow
              key={signIn.id}
              signIn={signIn}
              busy={ending.includes(signIn.id)}
              onEnd={() => device.endSignIn(signIn.id)}
            />
          ))}
        </ul>
      )}
      <ErrorNotice error={signIns.error} onRetry={() => void signIns.refetch()} />
      {hasEnded && ending.length === 0 && (
        <>
          <Done>{t('ended')}</Done>
          <ButtonLink href={paths.account}>{t('changePassword')}</ButtonLink>
        </>
      )}
    </Section>
  );
}
