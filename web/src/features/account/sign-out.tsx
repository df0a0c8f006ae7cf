import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useAction, useDevice, useOverview, usePendingNos } from '../../bindings/use-device.ts';
import { standingYeses } from '../../device/who-sees.ts';
import { Button } from '../../ui/button.tsx';
import { Hint } from '../../ui/layout.tsx';
import { Notice } from '../../ui/notice.tsx';
import styles from './sign-out.module.css';

export function SignOut(): ReactNode {
  const t = useTranslations();
  const { me, pairs } = useOverview();
  const { isAnyPending } = usePendingNos();
  const action = useAction(useDevice().signOut);
  const isSending = me.sender === 'this_device' && pairs.some((pair) => standingYeses(pair).share);

  return (
    <>
      <div className={styles.footer}>
        <div>
          <Hint>{t('account.signedInAs', { name: me.display_name })}</Hint>
          {isSending && <Hint>{t('account.signOutPauses')}</Hint>}
          {me.tracker?.this_device && <Hint>{t('account.signOutEndsTracker')}</Hint>}
        </div>
        <Button variant="quiet" disabled={action.isPending} onClick={() => action.mutate()}>
          {t('account.signOut')}
        </Button>
      </div>
      {action.isError && <Notice>{t(isAnyPending ? 'sending.signOutUnconfirmed' : 'sending.stillSignedIn')}</Notice>}
    </>
  );
}
