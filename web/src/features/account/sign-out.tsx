import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { backend } from '../../api/backend.ts';
import { useOverview } from '../../api/overview.ts';
import { deliverStops, requestStop } from '../../api/stop/delivery.ts';
import { useStops } from '../../api/stop/use-stops.ts';
import { locatesMe } from '../../lib/who-sees.ts';
import { Button } from '../../ui/button.tsx';
import { Hint } from '../../ui/layout.tsx';
import { Notice } from '../../ui/notice.tsx';
import { toApiError } from './auth.ts';
import styles from './sign-out.module.css';

/** Pauses first, so that no last position stays on show. A stop still owed needs this sign-in, so it comes first too. */
async function signOut(personId: string, pairIdsToPause: string[]): Promise<void> {
  for (const pairId of pairIdsToPause) requestStop(personId, 'pause', pairId);
  await deliverStops(personId);
  const { error } = await backend().supabase.auth.signOut({ scope: 'local' });
  if (error) throw toApiError(error);
}

export function SignOut(): ReactNode {
  const t = useTranslations();
  const { me, pairs } = useOverview();
  const { isAnyPending } = useStops();
  const action = useMutation({ mutationFn: (pairIds: string[]) => signOut(me.id, pairIds) });
  const sentFromHere = pairs.filter(({ share }) => me.sender === 'this_device' && share && locatesMe(share.direction));

  return (
    <>
      <div className={styles.footer}>
        <div>
          <Hint>{t('account.signedInAs', { name: me.display_name })}</Hint>
          {sentFromHere.length > 0 && <Hint>{t('account.signOutPauses')}</Hint>}
          {me.tracker?.this_device && <Hint>{t('account.signOutEndsTracker')}</Hint>}
        </div>
        <Button
          variant="quiet"
          disabled={action.isPending}
          onClick={() => action.mutate(sentFromHere.map((pair) => pair.id))}
        >
          {t('account.signOut')}
        </Button>
      </div>
      {action.isError && <Notice>{t(isAnyPending ? 'sending.signOutUnconfirmed' : 'sending.stillSignedIn')}</Notice>}
    </>
  );
}
