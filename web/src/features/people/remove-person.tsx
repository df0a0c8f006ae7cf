import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import type { Pair } from '../../api/schemas.ts';
import { useAction } from '../../api/use-action.ts';
import { usePartnerName } from '../../i18n/use-partner-name.ts';
import { Button } from '../../ui/button.tsx';
import { catchFocus } from '../../ui/focus.ts';
import { Card, Row } from '../../ui/layout.tsx';
import { ErrorNotice } from '../../ui/notice.tsx';

/** Unlike Stop this asks first, because only a new invitation undoes it. */
export function RemovePerson({ pair }: { pair: Pair }): ReactNode {
  const t = useTranslations();
  const name = usePartnerName(pair);
  // Null until first used, so that only Cancel hands the focus back.
  const [isAsking, setIsAsking] = useState<boolean | null>(null);
  const unpair = useAction('unpair');

  if (!isAsking) {
    return (
      <Button variant="quiet" ref={isAsking === false ? catchFocus : undefined} onClick={() => setIsAsking(true)}>
        {t('people.remove', { name })}
      </Button>
    );
  }
  return (
    <Card>
      <p tabIndex={-1} ref={catchFocus}>
        {t('people.removeExplained', { name })}
      </p>
      <ErrorNotice error={unpair.error} />
      <Row>
        <Button onClick={() => setIsAsking(false)}>{t('common.cancel')}</Button>
        <Button variant="danger" disabled={unpair.isPending} onClick={() => unpair.mutate({ pair_id: pair.id })}>
          {t('people.removeConfirm')}
        </Button>
      </Row>
    </Card>
  );
}
