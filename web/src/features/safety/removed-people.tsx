import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useAction, useDevice } from '../../bindings/use-device.ts';
import type { Reply } from '../../device/calls.ts';
import { useMomentText } from '../../i18n/use-moment-text.ts';
import { usePartnerName } from '../../i18n/use-partner-name.ts';
import { paths } from '../../lib/paths.ts';
import { Button, ButtonLink } from '../../ui/button.tsx';
import { Hint } from '../../ui/layout.tsx';
import { ErrorNotice } from '../../ui/notice.tsx';
import { Section } from '../../ui/section.tsx';
import styles from './safety.module.css';

export function useForgotten(): UseQueryResult<Reply<'list_forgotten'>> {
  const device = useDevice();
  return useQuery({ queryKey: ['forgotten'], queryFn: () => device.call('list_forgotten', {}) });
}

function RemovedPerson({ forgotten }: { forgotten: Reply<'list_forgotten'>[number] }): ReactNode {
  const t = useTranslations();
  const device = useDevice();
  const name = usePartnerName(forgotten);
  const at = useMomentText()(forgotten.at);
  const unblock = useAction((personId: string) => device.change('unblock', { person_id: personId }));
  const blockedId = forgotten.blocked ? forgotten.partner.id : null;
  return (
    <li>
      <div>
        <strong>{name}</strong>
        <Hint>{t(blockedId ? 'safety.removed.blockedAt' : 'safety.removed.removedAt', { at })}</Hint>
        <ErrorNotice error={unblock.error} />
      </div>
      <span className={styles.actions}>
        <ButtonLink variant="quiet" href={paths.removedLog(forgotten.pair_id)}>
          {t('log.open')}
        </ButtonLink>
        {blockedId && (
          <Button variant="quiet" disabled={unblock.isPending} onClick={() => unblock.mutate(blockedId)}>
            {t('safety.removed.unblock')}
          </Button>
        )}
      </span>
    </li>
  );
}

/** So that someone who borrowed the phone cannot hide what they did by removing themselves. */
export function RemovedPeople(): ReactNode {
  const t = useTranslations('safety.removed');
  const { data: people = [], error, refetch } = useForgotten();
  if (people.length === 0 && !error) return null;
  return (
    <Section title={t('title')}>
      <ul className={styles.list}>
        {people.map((forgotten) => (
          <RemovedPerson key={forgotten.pair_id} forgotten={forgotten} />
        ))}
      </ul>
      <ErrorNotice error={error} onRetry={() => void refetch()} />
    </Section>
  );
}
