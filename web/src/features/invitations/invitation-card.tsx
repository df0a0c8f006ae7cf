import { useMutation } from '@tanstack/react-query';
import { Check, Copy } from 'lucide-react';
import { lazy, type ReactNode, Suspense } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import type { NewInvitation } from '../../api/schemas.ts';
import { useAction } from '../../api/use-action.ts';
import { paths } from '../../lib/paths.ts';
import { Button } from '../../ui/button.tsx';
import { Field } from '../../ui/field.tsx';
import { Card, Hint } from '../../ui/layout.tsx';
import { ErrorNotice } from '../../ui/notice.tsx';
import styles from './invitations.module.css';

const QrCode = lazy(async () => ({ default: (await import('./qr-code.tsx')).QrCode }));

export function InvitationCard({ invitation }: { invitation: NewInvitation }): ReactNode {
  const t = useTranslations('invitations');
  const end = useFormatter().dateTime(invitation.expires_at, {
    dateStyle: 'medium',
    timeStyle: 'short',
  });
  // In the fragment, which browsers never send to a server.
  const link = `${location.origin}${paths.invitation}#${invitation.code}`;
  const copy = useMutation({ mutationFn: () => navigator.clipboard.writeText(link) });
  const cancel = useAction('cancel_invitation');

  return (
    <>
      <Card>
        <div>
          <h2>{t('readyTitle')}</h2>
          <Hint>{t('readyIntro', { end })}</Hint>
        </div>
        <div className={styles.qrFrame}>
          <Suspense>
            <QrCode text={link} label={t('qrCode')} />
          </Suspense>
        </div>
        <div className={styles.link}>
          <Field
            label={t('link')}
            readOnly
            value={link}
            hint={copy.isError ? t('copyFailed') : undefined}
            onFocus={(event) => event.target.select()}
          />
          <Button variant="primary" onClick={() => copy.mutate()}>
            {copy.isSuccess ? <Check /> : <Copy />}
            {t(copy.isSuccess ? 'copied' : 'copy')}
          </Button>
        </div>
        <div className={styles.code}>
          <Hint>{t('code')}</Hint>
          <code>{invitation.code.match(/.{4}/g)?.join(' ')}</code>
        </div>
      </Card>
      <ErrorNotice error={cancel.error} />
      <Button variant="quiet" onClick={() => cancel.mutate({ invitation_id: invitation.id })}>
        {t('cancel')}
      </Button>
    </>
  );
}
