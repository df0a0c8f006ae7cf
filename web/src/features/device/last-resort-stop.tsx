import { type ReactNode, useEffect, useState } from 'react';
import { useTranslations } from 'use-intl';
import { onStopChange } from '../../api/stop/pending.ts';
import { keepDeliveringStops, requestStop } from '../../api/stop/delivery.ts';
import { usePendingStops } from '../../api/stop/use-pending-stops.ts';
import { Button } from '../../ui/button.tsx';
import { Done, Section } from '../../ui/section.tsx';

/** The way out when it is not known what is shared. It needs no overview, and waits for the server if it must. */
export function LastResortStop({ personId }: { personId: string }): ReactNode {
  const t = useTranslations('safety.stop');
  const isPending = usePendingStops(personId).some(({ kind }) => kind === 'everything');
  const [isDone, setIsDone] = useState(false);

  useEffect(() => keepDeliveringStops(personId), [personId]);
  useEffect(
    () =>
      onStopChange(({ stop, isConfirmed }) => {
        if (stop.personId === personId && stop.kind === 'everything') setIsDone(isConfirmed);
      }),
    [personId],
  );

  return (
    <Section title={t('title')} intro={t('intro')}>
      <Button variant="danger" disabled={isPending} onClick={() => requestStop(personId, 'everything', null)}>
        {t('submit')}
      </Button>
      {isDone && <Done>{t('done')}</Done>}
    </Section>
  );
}
