import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useStopEverything } from '../../bindings/use-stop-everything.ts';
import { Button } from '../../ui/button.tsx';
import { HelpLink } from '../../ui/help-link.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Done, Section } from '../../ui/section.tsx';

export function StopEverything({ passwordForm }: { passwordForm: ReactNode }): ReactNode {
  const t = useTranslations('safety.stop');
  const { stopEverything, isPending, isDone } = useStopEverything();
  return (
    <Section title={t('title')} intro={t('intro')}>
      <Button variant="danger" onClick={() => stopEverything()}>
        {t('submit')}
      </Button>
      {isPending && <Notice>{t('pending')}</Notice>}
      {isDone && (
        <>
          <Done>{t('done')}</Done>
          <p>{t('changePassword')}</p>
          {passwordForm}
        </>
      )}
      <HelpLink />
    </Section>
  );
}
