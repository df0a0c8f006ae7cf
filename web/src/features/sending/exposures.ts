import type { Pair, Precision } from '../../api/schemas.ts';
import { standingYeses } from '../../lib/who-sees.ts';

export interface Exposure {
  when: 'now' | 'afterPause' | 'afterYes';
  precision: Precision;
}

/** How a partner would see what this device sends, without any further yes of mine. */
export function exposuresOf(pair: Pair): Exposure[] {
  const { share, ownProposal } = standingYeses(pair);
  const exposures: Exposure[] = [];
  const offered = ownProposal?.maker_precision;
  if (share?.my_precision) exposures.push({ when: share.live ? 'now' : 'afterPause', precision: share.my_precision });
  if (offered && offered !== share?.my_precision) exposures.push({ when: 'afterYes', precision: offered });
  return exposures;
}
