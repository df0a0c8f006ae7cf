// Confirming lasting shares.
import type { Rule } from './rules.ts';
import type { Pair, World } from './world.ts';
import { DAY, demand, demandNotOvertaken, MINUTE, pairsOf, partnerOf, senderOf, trackerOf } from './world.ts';

export function confirm(world: World, pair: Pair, id: string, at: number) {
  const share = pair.share!;
  const side = share.sides[id]!;
  side.keepBy = Math.max(side.keepBy ?? 0, at + 90 * DAY);
  share.endsAt = Math.min(...Object.values(share.sides).map(({ keepBy }) => keepBy ?? Infinity));
  const tracker = trackerOf(world, id);
  if (tracker) tracker.expiresAt = Math.max(tracker.expiresAt, side.keepBy);
}

export function trackerExpiry(world: World, id: string) {
  return Math.max(world.now + 30 * DAY, ...pairsOf(world, id).map(({ share }) => share?.sides[id]!.keepBy ?? 0));
}

export const LASTING_RULES = {
  keep_sharing(world, me, { pair_ids, tapped_at }) {
    const named = pairsOf(world, me.id).filter(({ id, active }) => active && pair_ids?.includes(id));
    demandNotOvertaken(
      world,
      me,
      tapped_at,
      named.map((pair) => partnerOf(pair, me.id)),
    );
    demand(senderOf(world, me.id) === me.signInId, 'not_sender');
    for (const pair of named) {
      const mine = pair.share?.sides[me.id];
      if (!mine?.keepBy || mine.keptAt >= world.now - MINUTE) continue;
      mine.keptAt = world.now;
      confirm(world, pair, me.id, world.now);
      pair.log.push(`kept ${me.id}`);
    }
    return null;
  },
} satisfies Record<string, Rule>;
