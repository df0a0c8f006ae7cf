import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { navigate } from 'wouter/use-browser-location';
import { useAction, useDevice } from '../../bindings/use-device.ts';
import { paths } from '../../lib/paths.ts';
import { Button } from '../../ui/button.tsx';
import { catchFocus } from '../../ui/focus.ts';
import { Row } from '../../ui/layout.tsx';
import { Section } from '../../ui/section.tsx';
import { ConfirmWithPassword } from './confirm-with-password.tsx';

export function DeleteAccount(): ReactNode {
  const t = useTranslations();
  const { account } = useDevice();
  // Null until first used, so that only Cancel hands the focus back.
  const [isAsking, setIsAsking] = useState<boolean | null>(null);
  const deleting = useAction(async (password: string | null) => {
    await account.deleteAccount(password);
    navigate(paths.home, { replace: true, state: { accountDeleted: true } });
  });

  function cancel(): void {
    deleting.reset();
    setIsAsking(false);
  }

  return (
    <Section title={t('account.deletion.title')} intro={t('account.deletion.intro')}>
      {isAsking ? (
        <>
          <strong tabIndex={-1} ref={catchFocus}>
            {t('account.deletion.warning')}
          </strong>
          <ConfirmWithPassword attempt={deleting}>
            <Row>
              <Button disabled={deleting.isPending} onClick={cancel}>
                {t('common.cancel')}
              </Button>
              <Button variant="danger" type="submit" disabled={deleting.isPending}>
                {t('account.deletion.submit')}
              </Button>
            </Row>
          </ConfirmWithPassword>
        </>
      ) : (
        <Button ref={isAsking === false ? catchFocus : undefined} onClick={() => setIsAsking(true)}>
          {t('account.deletion.start')}
        </Button>
      )}
    </Section>
  );
}
