import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useOverview } from '../../api/overview.ts';
import { locatesMe } from '../../lib/who-sees.ts';
import { Button } from '../../ui/button.tsx';
import { Hint } from '../../ui/layout.tsx';
import { ErrorNotice } from '../../ui/notice.tsx';
import { signOut } from './auth.ts';
import styles from './sign-out.module.css';

export function SignOut(): ReactNode {
  const t = useTranslations('account');
  const { me, pairs } = useOverview();
  const action = useMutation({ mutationFn: signOut });
  const sentFromHere = pairs.filter(({ share }) => me.sender === 'this_device' && share && locatesMe(share.direction));

  return (
    <>
      <div className={styles.footer}>
        <div>
          <Hint>{t('signedInAs', { name: me.display_name })}</Hint>
          {sentFromHere.length > 0 && <Hint>{t('signOutPauses')}</Hint>}
        </div>
        <Button
          variant="quiet"
          disabled={action.isPending}
          onClick={() => action.mutate(sentFromHere.map((pair) => pair.id))}
        >
          {t('signOut')}
        </Button>
      </div>
      <ErrorNotice error={action.error} />
    </>
  );
}
