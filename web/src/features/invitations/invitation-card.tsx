import { useMutation } from '@tanstack/react-query';
import { Check, Copy, Share } from 'lucide-react';
import { lazy, type ReactNode, Suspense } from 'react';
import { useTranslations } from 'use-intl';
import { useConfig, useDevice } from '../../bindings/use-device.ts';
import type { Invitation } from '../../device/schemas.ts';
import { paths } from '../../lib/paths.ts';
import { Button } from '../../ui/button.tsx';
import { Field } from '../../ui/field.tsx';
import { catchFocus } from '../../ui/focus.ts';
import { Fold } from '../../ui/fold.tsx';
import { Card, Hint, Row, Spoken } from '../../ui/layout.tsx';
import styles from './invitations.module.css';
import { useInvitationText } from './use-invitation-text.ts';

const QrCode = lazy(async () => ({ default: (await import('./qr-code.tsx')).QrCode }));

/** The link, for the system's share sheet where there is one, and always to copy. */
function HandOver({ link }: { link: string }): ReactNode {
  const t = useTranslations('invitations');
  const copy = useMutation({ mutationFn: () => navigator.clipboard.writeText(link) });
  const hasShareSheet = typeof navigator.share === 'function';

  function send(): void {
    navigator.share({ text: t('message'), url: link }).catch((error: unknown) => {
      const wasClosed = error instanceof DOMException && error.name === 'AbortError';
      if (!wasClosed) copy.mutate();
    });
  }

  return (
    <div>
      <Field
        label={t('link')}
        readOnly
        value={link}
        hint={copy.isError ? t('copyFailed') : undefined}
        onFocus={(event) => event.target.select()}
      />
      <Row>
        {hasShareSheet && (
          <Button variant="primary" onClick={send}>
            <Share />
            {t('send')}
          </Button>
        )}
        <Button variant={hasShareSheet ? 'secondary' : 'primary'} onClick={() => copy.mutate()}>
          {copy.isSuccess ? <Check /> : <Copy />}
          {t(copy.isSuccess ? 'copied' : 'copy')}
        </Button>
      </Row>
      <output>{copy.isSuccess && <Spoken>{t('copied')}</Spoken>}</output>
    </div>
  );
}

function Link({ code }: { code: string }): ReactNode {
  const t = useTranslations('invitations');
  // In the fragment, which browsers never send to a server.
  const link = `${useConfig().publicUrl ?? location.origin}${paths.invitation}#${code}`;
  return (
    <>
      <HandOver link={link} />
      <div className={styles.qrFrame}>
        <Suspense>
          <QrCode text={link} label={t('qrCode')} />
        </Suspense>
      </div>
      <Fold summary={t('code')}>
        <div className={styles.code}>
          <Hint>{t('codeHint')}</Hint>
          <code>{code.match(/.{4}/g)?.join(' ')}</code>
        </div>
      </Fold>
    </>
  );
}

/** `code` is null on any device but the one that made it. */
export function InvitationCard({ invitation, code }: { invitation: Invitation; code: string | null }): ReactNode {
  const t = useTranslations('invitations');
  const { offer, use } = useInvitationText()(invitation);
  const device = useDevice();

  return (
    <>
      <Card>
        <div>
          <h2 tabIndex={-1} ref={catchFocus}>
            {offer}
          </h2>
          <Hint>{use}</Hint>
        </div>
        {code ? <Link code={code} /> : <p>{t('madeElsewhere')}</p>}
      </Card>
      <Button variant="quiet" onClick={() => device.cancelInvitation(invitation.id)}>
        {t('cancel')}
      </Button>
    </>
  );
}
