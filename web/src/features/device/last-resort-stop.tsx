import { type ReactNode, useEffect } from 'react';
import { useTranslations } from 'use-intl';
import { keepDeliveringStops } from '../../api/stop/delivery.ts';
import { useStopEverything } from '../../api/stop/use-stops.ts';
import { Button } from '../../ui/button.tsx';
import { Done, Section } from '../../ui/section.tsx';

/** The way out when it is not known what is shared. It needs no overview, and waits for the server if it must. */
export function LastResortStop({ personId }: { personId: string }): ReactNode {
  const t = useTranslations('safety.stop');
  const { stopEverything, isPending, isConfirmed } = useStopEverything(personId);
  useEffect(() => keepDeliveringStops(personId), [personId]);

  return (
    <Section title={t('title')} intro={t('intro')}>
      <Button variant="danger" disabled={isPending} onClick={stopEverything}>
        {t('submit')}
      </Button>
      {isConfirmed && <Done>{t('done')}</Done>}
    </Section>
  );
}
