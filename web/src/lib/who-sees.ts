import type { Direction, Pair, Proposal, Share } from '../api/schemas.ts';

export function locatesMe(direction: Direction): boolean {
  return direction !== 'theirs';
}

export function locatesPartner(direction: Direction): boolean {
  return direction !== 'mine';
}

export function partnerSeesMe({ share }: Pair): boolean {
  return share !== null && share.live && locatesMe(share.direction);
}

export function iSeePartner({ share }: Pair): boolean {
  return share !== null && share.live && locatesPartner(share.direction);
}

export interface StandingYeses {
  share: Share | null;
  ownProposal: Proposal | null;
}

/** My yeses to being seen. A paused share and an open proposal count: the partner may start either without me. */
export function standingYeses({ share, proposal }: Pair): StandingYeses {
  return {
    share: share && locatesMe(share.direction) ? share : null,
    ownProposal: proposal?.by_me && locatesMe(proposal.direction) ? proposal : null,
  };
}

/** A pair's state in one word, as the key of the sentence that tells it. */
export function pairState(
  pair: Pair,
): Direction | 'pausedByMe' | 'pausedByPartner' | 'asked' | 'waiting' | 'idle' | 'unpaired' {
  const { share, proposal } = pair;
  if (share?.live) return share.direction;
  if (share) return share.paused_by_me ? 'pausedByMe' : 'pausedByPartner';
  if (proposal) return proposal.by_me ? 'waiting' : 'asked';
  return pair.active ? 'idle' : 'unpaired';
}
