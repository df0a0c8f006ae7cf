import { X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { useLocation, useSearch } from 'wouter';
import { useDevice, useOverview, usePendingNos, useTimed } from '../../bindings/use-device.ts';
import { isAbout } from '../../device/nos.ts';
import type { Pair, Proposal, Share } from '../../device/schemas.ts';
import { isOwnOffer } from '../../device/who-sees.ts';
import { useDurationText } from '../../i18n/use-duration-text.ts';
import { usePartnerName } from '../../i18n/use-partner-name.ts';
import { timeLeftS } from '../../lib/duration.ts';
import { paths } from '../../lib/paths.ts';
import { Button, ButtonLink } from '../../ui/button.tsx';
import { PromptList } from '../../ui/prompt-list.tsx';

function ProposalPrompt({ pair, proposal }: { pair: Pair; proposal: Proposal }): ReactNode {
  const t = useTranslations('consent');
  const name = usePartnerName(pair);
  const device = useDevice();
  return (
    <li data-asks={!proposal.by_me || undefined}>
      <div>
        {t(proposal.by_me ? 'prompt.waiting' : isOwnOffer(proposal) ? 'prompt.tookOffer' : 'prompt.asked', { name })}
      </div>
      {proposal.by_me ? (
        <Button onClick={() => device.decline(pair.id, proposal.id)}>{t('withdraw')}</Button>
      ) : (
        <ButtonLink href={paths.pair(pair.id)}>{t('prompt.answer')}</ButtonLink>
      )}
    </li>
  );
}

function EndingPrompt({ pair, share }: { pair: Pair; share: Share }): ReactNode {
  const t = useTranslations('consent');
  const name = usePartnerName(pair);
  const leftS = useTimed((nowMs) =>
    nowMs >= share.warn_at && nowMs < share.ends_at ? timeLeftS(share.ends_at, nowMs) : 0,
  );
  const duration = useDurationText()(leftS);
  const [isDismissed, setIsDismissed] = useState(false);
  if (isDismissed || leftS === 0) return null;
  return (
    <li>
      {/* Announced when it appears, and not again every minute. */}
      <div aria-live="off">{t('prompt.ending', { name, duration })}</div>
      <ButtonLink href={paths.propose(pair.id)}>{t('renew')}</ButtonLink>
      <Button variant="quiet" aria-label={t('prompt.dismiss')} onClick={() => setIsDismissed(true)}>
        <X />
      </Button>
    </li>
  );
}

/** Open proposals and shares about to end, on every screen. */
export function Prompts(): ReactNode {
  const t = useTranslations('consent');
  const { nos } = usePendingNos();
  const pairs = useOverview().pairs.filter((pair) => !nos.some((no) => isAbout(no, pair)));
  const [path] = useLocation();
  const search = useSearch();

  function prompt(pair: Pair): ReactNode {
    const { id, proposal, share } = pair;
    // The pair's own screen shows its proposal in full.
    if (proposal)
      return path !== paths.pair(id) && <ProposalPrompt key={proposal.id} pair={pair} proposal={proposal} />;
    if (`${path}?${search}` === paths.propose(id)) return null;
    return share && <EndingPrompt key={`${id}:${share.ends_at}`} pair={pair} share={share} />;
  }

  return (
    <PromptList label={t('prompt.title')}>
      {pairs.toSorted((a, b) => Number(b.proposal !== null) - Number(a.proposal !== null)).map(prompt)}
    </PromptList>
  );
}
