import { useMutation } from '@tanstack/react-query';
import { Check, Copy, Share } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Button } from '../../ui/button.tsx';
import { Field } from '../../ui/field.tsx';
import { Row, Spoken } from '../../ui/layout.tsx';

/** The link, for the system's share sheet where there is one, and always to copy. */
export function HandOver({ link }: { link: string }): ReactNode {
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
