import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { Redirect } from 'wouter';
import { useAction, useDevice, useOverview } from '../../bindings/use-device.ts';
import type { Reply } from '../../device/calls.ts';
import type { Precision } from '../../device/schemas.ts';
import { paths } from '../../lib/paths.ts';
import { Hint } from '../../ui/layout.tsx';
import { Question } from './question.tsx';
import { SaidNo } from './said-no.tsx';

export function AnswerInvitation({ code, preview }: { code: string; preview: Reply<'preview_invitation'> }): ReactNode {
  const t = useTranslations();
  const name = preview.inviter_name;
  const { share, last_share } = useOverview().pairs.find(({ id }) => id === preview.pair_id) ?? {};
  const device = useDevice();
  // What was chosen before signing in, or for a yes that did not get through.
  const [draft] = useState(() => device.joining.draft(code));
  const redeem = useAction(async (precision: Precision | null) => {
    device.joining.remember({ code, precision });
    const pairId = await device.acceptInvitation(code, preview, precision);
    device.joining.remember(null);
    return pairId;
  });
  const [saidNo, setSaidNo] = useState(false);

  // The server hears it even without a yes here: there may have been one in another tab.
  function sayNo(): void {
    device.declineInvitation(code);
    device.joining.remember(null);
    setSaidNo(true);
  }

  if (saidNo) return <SaidNo name={name} tookYesBack={!redeem.isIdle} />;
  if (redeem.data) return <Redirect to={paths.pair(redeem.data)} replace />;
  return (
    <Question
      name={name}
      terms={preview}
      share={share}
      usual={draft?.precision === 'approximate' ? draft.precision : last_share?.my_precision}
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
