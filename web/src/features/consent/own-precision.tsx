import type { ReactNode } from 'react';
import type { Pair } from '../../api/schemas.ts';
import { useAction } from '../../api/use-action.ts';
import { usePartnerName } from '../../i18n/use-partner-name.ts';
import { Stack } from '../../ui/layout.tsx';
import { PrecisionChoice } from './precision-choice.tsx';
import { YesError } from './yes-error.tsx';

/** Changes how precisely a share, or my open yes, locates me. It shows only what the server has confirmed. */
export function OwnPrecision({ pair }: { pair: Pair }): ReactNode {
  const name = usePartnerName(pair);
  const change = useAction('set_precision');
  const precision = pair.share?.my_precision ?? (pair.proposal?.by_me ? pair.proposal.maker_precision : null);
  if (!precision) return null;
  return (
    <Stack>
      <PrecisionChoice
        name={name}
        value={precision}
        onChange={(level) => change.mutate({ pair_id: pair.id, precision_level: level })}
      />
      <YesError error={change.error} />
    </Stack>
  );
}
