import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useStopEverything } from '../../bindings/use-stop-everything.ts';
import { Button } from '../../ui/button.tsx';
import { Done, Section } from '../../ui/section.tsx';

/** The way out when it is not known what is shared. It needs no overview, and waits for the server if it must. */
export function LastResortStop(): ReactNode {
  const t = useTranslations('safety.stop');
  const { stopEverything, isPending, isDone } = useStopEverything();

  return (
    <Section title={t('title')} intro={t('intro')}>
      <Button variant="danger" disabled={isPending} onClick={stopEverything}>
        {t('submit')}
      </Button>
      {isDone && <Done>{t('done')}</Done>}
    </Section>
  );
}
