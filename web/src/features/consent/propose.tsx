import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import type { Pair } from '../../api/schemas.ts';
import { useAction } from '../../api/use-action.ts';
import { usePartnerName } from '../../i18n/use-partner-name.ts';
import { Button } from '../../ui/button.tsx';
import { ConsentSteps } from './consent-steps.tsx';
import { DEFAULT_TERMS, TermsFields } from './terms-fields.tsx';

export function Propose({ pair }: { pair: Pair }): ReactNode {
  const t = useTranslations('consent');
  const name = usePartnerName(pair);
  const [isOpen, setIsOpen] = useState(false);
  const [terms, setTerms] = useState(DEFAULT_TERMS);
  const propose = useAction('propose_share');

  if (!isOpen) {
    return (
      <Button variant="primary" onClick={() => setIsOpen(true)}>
        {t('ask')}
      </Button>
    );
  }
  return (
    <ConsentSteps
      name={name}
      terms={terms}
      startsNow={false}
      title={t('proposeTitle', { name })}
      busy={propose.isPending}
      error={propose.error}
      onYes={(precision) => propose.mutate({ pair_id: pair.id, ...terms, precision_level: precision })}
      onNo={() => setIsOpen(false)}
    >
      <TermsFields terms={terms} onChange={setTerms} />
    </ConsentSteps>
  );
}
