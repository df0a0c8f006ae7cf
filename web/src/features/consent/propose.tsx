import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { useAction, useDevice } from '../../bindings/use-device.ts';
import { isTemporary } from '../../device/api-error.ts';
import type { Pair, Precision, Terms } from '../../device/schemas.ts';
import { usePartnerName } from '../../i18n/use-partner-name.ts';
import { Hint } from '../../ui/layout.tsx';
import { MatchCode } from './match-code.tsx';
import { Question } from './question.tsx';
import { DEFAULT_TERMS, TermsFields, termsOf } from './terms-fields.tsx';

/** My yes to new terms, which during a share is a renewal. */
export function Propose({ pair, onClose }: { pair: Pair; onClose: () => void }): ReactNode {
  const t = useTranslations('consent');
  const name = usePartnerName(pair);
  const { share } = pair;
  const earlier = share ?? (pair.last_share?.my_precision ? pair.last_share : null);
  const [terms, setTerms] = useState<Terms>(termsOf(earlier ?? DEFAULT_TERMS));
  const device = useDevice();
  const propose = useAction((precision: Precision | null) => device.propose(pair.id, terms, precision));

  // The server may have a yes whose reply never came, and only a Stop is sure to take that back.
  const isInDoubt = propose.isPending || isTemporary(propose.error);
  const stopLabel = useTranslations('people')('stopWith', { name });

  function sayNo(): void {
    if (isInDoubt) device.stop(pair.id);
    onClose();
  }

  return (
    <Question
      name={name}
      terms={terms}
      share={share}
      usual={pair.last_share?.my_precision}
      noLabel={isInDoubt && share ? stopLabel : undefined}
      startsNow={false}
      title={t(share ? 'renewTitle' : 'proposeTitle', { name })}
      fields={<TermsFields terms={terms} onChange={setTerms} running={earlier} />}
      busy={propose.isPending}
      error={propose.error}
      onYes={propose.mutate}
      onNo={sayNo}
    >
      {share && <Hint>{t('renewHint')}</Hint>}
      {!pair.has_shared && <MatchCode pair={pair} />}
    </Question>
  );
}
