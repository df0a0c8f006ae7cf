import type { ReactNode } from 'react';
import { useAction, useDevice, usePendingNos } from '../../bindings/use-device.ts';
import type { Pair } from '../../device/schemas.ts';
import { usePartnerName } from '../../i18n/use-partner-name.ts';
import { Stack } from '../../ui/layout.tsx';
import { PrecisionChoice } from './precision-choice.tsx';
import { YesError } from './yes-error.tsx';

/** Changes how precisely a share, or my open yes, locates me. */
export function OwnPrecision({ pair }: { pair: Pair }): ReactNode {
  const name = usePartnerName(pair);
  const device = useDevice();
  const showExact = useAction(device.showExact);
  const isNarrowing = usePendingNos().nos.some((no) => no.name === 'show_area' && no.pairId === pair.id);
  const precision = pair.share?.my_precision ?? (pair.proposal?.by_me ? pair.proposal.maker_precision : null);
  if (!precision) return null;
  return (
    <Stack>
      <PrecisionChoice
        name={name}
        value={isNarrowing ? 'approximate' : precision}
        onChange={(level) => (level === 'exact' ? showExact.mutate(pair.id) : device.showArea(pair.id))}
      />
      <YesError error={showExact.error} />
    </Stack>
  );
}
