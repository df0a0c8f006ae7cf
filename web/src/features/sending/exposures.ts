import type { Pair, Precision } from '../../api/schemas.ts';

export interface Exposure {
  when: 'now' | 'afterPause' | 'afterYes';
  precision: Precision;
}

/** How a partner would see what this device sends, without any further yes of mine. */
export function exposuresOf({ share, proposal }: Pair): Exposure[] {
  const exposures: Exposure[] = [];
  const offered = proposal?.by_me ? proposal.maker_precision : null;
  if (share?.my_precision) exposures.push({ when: share.live ? 'now' : 'afterPause', precision: share.my_precision });
  if (offered && offered !== share?.my_precision) exposures.push({ when: 'afterYes', precision: offered });
  return exposures;
}
