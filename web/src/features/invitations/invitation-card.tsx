import { lazy, type ReactNode, Suspense } from 'react';
import { useTranslations } from 'use-intl';
import { useConfig, useDevice } from '../../bindings/use-device.ts';
import type { NewInvitation } from '../../device/schemas.ts';
import { useMomentText } from '../../i18n/use-moment-text.ts';
import { paths } from '../../lib/paths.ts';
import { Button } from '../../ui/button.tsx';
import { catchFocus } from '../../ui/focus.ts';
import { Card, Hint } from '../../ui/layout.tsx';
import { HandOver } from './hand-over.tsx';
import styles from './invitations.module.css';

const QrCode = lazy(async () => ({ default: (await import('./qr-code.tsx')).QrCode }));

export function InvitationCard({ invitation }: { invitation: NewInvitation }): ReactNode {
  const t = useTranslations('invitations');
  const end = useMomentText()(invitation.expires_at);
  // In the fragment, which browsers never send to a server.
  const link = `${useConfig().publicUrl ?? location.origin}${paths.invitation}#${invitation.code}`;
  const device = useDevice();

  return (
    <>
      <Card>
        <div>
          <h2 tabIndex={-1} ref={catchFocus}>
            {t('readyTitle')}
          </h2>
          <Hint>{t('readyIntro', { end })}</Hint>
        </div>
        <HandOver link={link} />
        <div className={styles.qrFrame}>
          <Suspense>
            <QrCode text={link} label={t('qrCode')} />
          </Suspense>
        </div>
        <div className={styles.code}>
          <Hint>{t('code')}</Hint>
          <code>{invitation.code.match(/.{4}/g)?.join(' ')}</code>
        </div>
      </Card>
      <Button variant="quiet" onClick={() => device.cancelInvitation(invitation.id)}>
        {t('cancel')}
      </Button>
    </>
  );
}
