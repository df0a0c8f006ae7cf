import { ScrollText, TimerReset } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useLocation } from 'wouter';
import { usePendingNos } from '../../bindings/use-device.ts';
import type { Pair } from '../../device/schemas.ts';
import { AnswerProposal } from '../../features/consent/answer-proposal.tsx';
import { OwnProposal } from '../../features/consent/own-proposal.tsx';
import { paths } from '../../lib/paths.ts';
import { Button, ButtonLink } from '../../ui/button.tsx';
import { Hint } from '../../ui/layout.tsx';

interface Props {
  pair: Pair;
}

export function OpenProposal({ pair }: Props): ReactNode {
  const { proposal } = pair;
  const t = useTranslations('consent');
  const isDeclining = usePendingNos().nos.some(({ name, pairId }) => name === 'decline_share' && pairId === pair.id);
  if (isDeclining) return <Hint>{t('sayingNo')}</Hint>;
  if (!proposal) return null;
  return proposal.by_me ? (
    <OwnProposal pair={pair} proposal={proposal} />
  ) : (
    // Other terms start again at the first step. So does a renewal whose share has ended: it would be a new share.
    <AnswerProposal key={`${proposal.id} ${pair.share?.id}`} pair={pair} proposal={proposal} />
  );
}

export function ProposeButton({ pair }: Props): ReactNode {
  const t = useTranslations('consent');
  const [, navigate] = useLocation();
  if (!pair.active || pair.proposal) return null;
  return (
    <Button
      variant={pair.share ? 'secondary' : 'primary'}
      onClick={() => navigate(paths.propose(pair.id), { replace: true })}
    >
      {pair.share && <TimerReset />}
      {t(pair.share ? 'renew' : 'ask')}
    </Button>
  );
}

export function LogLink({ pair }: Props): ReactNode {
  const t = useTranslations('log');
  return (
    <ButtonLink variant="quiet" href={paths.log(pair.id)}>
      <ScrollText />
      {t('open')}
    </ButtonLink>
  );
}
