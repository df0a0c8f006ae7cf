import type { Overview } from '../api/schemas.ts';

/** The latest end of a share, proposal or invitation that has passed; 0 when none has. */
export function lastPassedDeadlineMs(overview: Overview, nowMs: number): number {
  const deadlines = [
    ...overview.pairs.flatMap((pair) => [pair.share?.ends_at ?? 0, pair.proposal?.expires_at ?? 0]),
    ...overview.invitations.map((invitation) => invitation.expires_at),
  ];
  return Math.max(0, ...deadlines.filter((deadlineMs) => deadlineMs <= nowMs));
}

/** The overview without whatever has run out by the given time. */
export function overviewAt(overview: Overview, atMs: number): Overview {
  return {
    ...overview,
    pairs: overview.pairs.map((pair) => ({
      ...pair,
      share: pair.share && pair.share.ends_at > atMs ? pair.share : null,
      proposal: pair.proposal && pair.proposal.expires_at > atMs ? pair.proposal : null,
    })),
    invitations: overview.invitations.filter((invitation) => invitation.expires_at > atMs),
  };
}

/** The timer behind the pings. It is short only after a failure, and during a look, whose end sends none. */
export function refetchIntervalMs(overview: Overview | undefined): number {
  if (!overview || overview.pairs.some((pair) => pair.share?.partner_is_looking)) return 15_000;
  return overview.pairs.some((pair) => pair.share ?? pair.proposal) ? 60_000 : 90_000;
}
