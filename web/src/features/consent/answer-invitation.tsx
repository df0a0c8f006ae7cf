import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { Redirect } from 'wouter';
import { useAction, useDevice, useOverview, usePendingNos } from '../../bindings/use-device.ts';
import type { Reply } from '../../device/calls.ts';
import type { Precision } from '../../device/schemas.ts';
import { paths } from '../../lib/paths.ts';
import { ButtonLink } from '../../ui/button.tsx';
import { catchFocus } from '../../ui/focus.ts';
import { Card, Hint } from '../../ui/layout.tsx';
import { Question } from './question.tsx';

export function AnswerInvitation({ code, preview }: { code: string; preview: Reply<'preview_invitation'> }): ReactNode {
  const t = useTranslations();
  const name = preview.inviter_name;
  const { share, last_share } = useOverview().pairs.find(({ id }) => id === preview.pair_id) ?? {};
  const device = useDevice();
  const redeem = useAction((precision: Precision | null) =>
    device.acceptInvitation(code, precision, preview.pair_id, preview.lasting),
  );
  const isDeclining = usePendingNos().nos.some((no) => no.name === 'decline_invitation');
  const [saidNo, setSaidNo] = useState(false);

  // The server hears it even without a yes here: there may have been one in another tab.
  function sayNo(): void {
    device.declineInvitation(code);
    setSaidNo(true);
  }

  if (saidNo) {
    return (
      <Card>
        <h2 tabIndex={-1} ref={catchFocus}>
          {t('consent.saidNoTitle')}
        </h2>
        <p aria-live="polite">
          {t(isDeclining ? 'consent.sayingNo' : redeem.isIdle ? 'consent.saidNo' : 'consent.tookYesBack', { name })}
        </p>
        <ButtonLink href={paths.home}>{t('common.home')}</ButtonLink>
      </Card>
    );
  }
  if (redeem.data) return <Redirect to={paths.pair(redeem.data)} replace />;
  return (
    <Question
      name={name}
      terms={preview}
      share={share}
      usual={last_share?.my_precision}
      startsNow={false}
      busy={redeem.isPending}
      error={redeem.error}
      onYes={redeem.mutate}
      onNo={sayNo}
    >
      {share && <Hint>{t('consent.renewalNoHint')}</Hint>}
    </Question>
  );
}
