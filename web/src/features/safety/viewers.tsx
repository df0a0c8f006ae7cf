import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Link } from 'wouter';
import { useOverview } from '../../api/overview.ts';
import type { Pair, Proposal, Share } from '../../api/schemas.ts';
import { useDurationText } from '../../i18n/use-duration-text.ts';
import { useMomentText } from '../../i18n/use-moment-text.ts';
import { usePartnerName } from '../../i18n/use-partner-name.ts';
import { paths } from '../../lib/paths.ts';
import { locatesMe } from '../../lib/who-sees.ts';
import { Section } from '../../ui/section.tsx';
import styles from './safety.module.css';

interface Exposure {
  pair: Pair;
  share: Share | null;
  ownProposal: Proposal | null;
}

/** A paused share and my own open proposal count too: the partner may be able to start either without me. */
function exposureTo(pair: Pair): Exposure {
  const { share, proposal } = pair;
  return {
    pair,
    share: share && locatesMe(share.direction) ? share : null,
    ownProposal: proposal?.by_me && locatesMe(proposal.direction) ? proposal : null,
  };
}

function shareState(share: Share): 'exact' | 'approximate' | 'pausedByMe' | 'pausedByPartner' {
  if (share.live) return share.my_precision ?? 'exact';
  return share.paused_by_me ? 'pausedByMe' : 'pausedByPartner';
}

function Viewer({ pair, share, ownProposal }: Exposure): ReactNode {
  const t = useTranslations('safety.viewers');
  const momentText = useMomentText();
  const durationText = useDurationText();
  const name = usePartnerName(pair);

  return (
    <li>
      <div>
        <Link href={paths.pair(pair.id)}>{name}</Link>
        {share && <p>{t(shareState(share), { end: momentText(share.ends_at) })}</p>}
        {ownProposal && (
          <p>
            {t('offered', { duration: durationText(ownProposal.duration_s), end: momentText(ownProposal.expires_at) })}
          </p>
        )}
      </div>
    </li>
  );
}

export function Viewers(): ReactNode {
  const t = useTranslations('safety.viewers');
  const cannotCheck = useTranslations('exposure')('cannotCheck');
  const { pairs, isOutOfReach } = useOverview();
  const exposures = pairs.map(exposureTo).filter(({ share, ownProposal }) => share ?? ownProposal);
  return (
    <Section title={t('title')}>
      {exposures.length === 0 ? (
        <p>{isOutOfReach ? cannotCheck : t('nobody')}</p>
      ) : (
        <ul className={styles.list}>
          {exposures.map((exposure) => (
            <Viewer key={exposure.pair.id} {...exposure} />
          ))}
        </ul>
      )}
    </Section>
  );
}
