import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useDevice } from '../../bindings/use-device.ts';
import type { Pair, Proposal } from '../../device/schemas.ts';
import { useTermsText } from '../../i18n/use-terms-text.ts';
import { usePartnerName } from '../../i18n/use-partner-name.ts';
import { Button } from '../../ui/button.tsx';
import { Stack } from '../../ui/layout.tsx';
import { MatchCode } from './match-code.tsx';

export function OwnProposal({ pair, proposal }: { pair: Pair; proposal: Proposal }): ReactNode {
  const t = useTranslations('consent');
  const name = usePartnerName(pair);
  const term = useTermsText()(proposal);
  const device = useDevice();
  return (
    <Stack>
      <p>{t(pair.share ? 'waitingToRenew' : 'waiting', { name, term })}</p>
      {proposal.direction !== 'both' && <p>{t(`oneWay.${proposal.direction}`, { name })}</p>}
      {!pair.has_shared && <MatchCode pair={pair} />}
      <Button onClick={() => device.decline(pair.id, proposal.id)}>{t('withdraw')}</Button>
    </Stack>
  );
}
