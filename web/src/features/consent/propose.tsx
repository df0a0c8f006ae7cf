import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import type { Pair, Terms } from '../../api/schemas.ts';
import { useAction } from '../../api/use-action.ts';
import { usePartnerName } from '../../i18n/use-partner-name.ts';
import { Hint } from '../../ui/layout.tsx';
import { ConsentSteps } from './consent-steps.tsx';
import { DEFAULT_TERMS, TermsFields } from './terms-fields.tsx';

/** My yes to new terms, which during a share is a renewal. */
export function Propose({ pair, onClose }: { pair: Pair; onClose: () => void }): ReactNode {
  const t = useTranslations('consent');
  const name = usePartnerName(pair);
  const { share } = pair;
  const [terms, setTerms] = useState<Terms>({ ...DEFAULT_TERMS, ...(share && { direction: share.direction }) });
  const propose = useAction('propose_share');

  return (
    <ConsentSteps
      name={name}
      terms={terms}
      share={share}
      startsNow={false}
      title={t(share ? 'renewTitle' : 'proposeTitle', { name })}
      busy={propose.isPending}
      error={propose.error}
      onYes={(precision) => propose.mutate({ pair_id: pair.id, ...terms, precision_level: precision })}
      onNo={onClose}
    >
      <TermsFields terms={terms} onChange={setTerms} mayKeepTheirs={share?.direction === 'theirs'} />
      {share && <Hint>{t('renewHint')}</Hint>}
    </ConsentSteps>
  );
}
