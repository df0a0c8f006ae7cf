// The calls that steer a share, or end a sign-in or an account.
import { leave, stop } from './no-rules.ts';
import type { Rule } from './rules.ts';
import type { Caller, World } from './world.ts';
import { cameAfter, choosePrecision, demand, demandNotOvertaken, demandRecent, endTracker, findPair } from './world.ts';
import {
  givenAt,
  MINUTE,
  pairsOf,
  partnerOf,
  rememberNo,
  sidesOf,
  takeSenderRole,
  widen,
  withdrawYeses,
} from './world.ts';

function dropInvitationsAndSignIns(world: World, me: Caller) {
  world.invitations = world.invitations.filter(({ by }) => by !== me.id);
  withdrawYeses(world, me.id, null);
  for (const introduction of world.introductions.filter(({ by }) => by === me.id)) {
    introduction.people = [];
    world.waitingYeses = world.waitingYeses.filter(({ introductionId }) => introductionId !== introduction.id);
  }
  for (const [id, { personId }] of world.signIns) {
    if (personId === me.id && id !== me.signInId) world.signIns.delete(id);
  }
}

export const CONTROL_RULES = {
  resume_share(world, me, { pair_id, tapped_at }) {
    const pair = findPair(world, me, pair_id);
    demandNotOvertaken(world, me, tapped_at, [partnerOf(pair, me.id)]);
    const mine = pair.share?.sides[me.id];
    demand(mine, 'not_shared');
    if (!mine.paused) return null;
    if (mine.precision) widen(world, me);
    Object.assign(mine, {
      paused: false,
      pausedUntil: null,
      agreedAt: givenAt(world, tapped_at),
      unpausedAt: givenAt(world, tapped_at),
    });
    for (const side of sidesOf(pair)) side.fixesFrom = world.now;
    pair.log.push(`resumed ${me.id}`);
    return null;
  },

  set_precision(world, me, { pair_id, precision_level, tapped_at }) {
    const pair = findPair(world, me, pair_id);
    const [isYes, isNo] = [precision_level === 'exact', precision_level === 'approximate'];
    if (isYes) demandNotOvertaken(world, me, tapped_at, [partnerOf(pair, me.id)], ['exact']);
    if (isNo) rememberNo(world, me, partnerOf(pair, me.id), 'exact');
    const side = pair.share?.sides[me.id];
    const proposal = pair.proposal?.by === me.id ? pair.proposal : undefined;
    const waiting = world.waitingYeses.filter(
      ({ by, to, agreedAt }) => isNo && by === me.id && pair.people.includes(to) && !cameAfter(agreedAt, tapped_at),
    );
    for (const yes of waiting) yes.precision = 'approximate';
    demand(side ?? proposal ?? waiting[0] ?? (isNo && tapped_at), 'not_shared');
    const lastSide = pair.ended?.share.sides[me.id];
    if (isNo && lastSide?.precision) lastSide.precision = 'approximate';
    const before = [side?.precision, proposal?.precision];
    if (!before.some(Boolean)) return null;
    demand(precision_level, 'invalid_argument');
    if (isYes) {
      widen(world, me);
      for (const yes of [side, proposal]) if (yes) yes.exactAt = givenAt(world, tapped_at);
    }
    const follows = (yes: { precision: unknown; exactAt: number }) =>
      yes.precision && (isYes || !cameAfter(yes.exactAt, tapped_at));
    if (side && follows(side)) choosePrecision(world, side, precision_level);
    if (proposal && follows(proposal)) proposal.precision = precision_level;
    if (before[0] !== side?.precision || before[1] !== proposal?.precision) pair.log.push(`precision_changed ${me.id}`);
    return null;
  },

  become_sender(world, me, { tapped_at }) {
    demandNotOvertaken(world, me, tapped_at, []);
    takeSenderRole(world, me);
    return null;
  },

  confirm_sign_in(world, me, { sign_in_id }) {
    demand(sign_in_id !== me.signInId, 'invalid_argument');
    const [{ at }, target] = [world.signIns.get(me.signInId)!, world.signIns.get(sign_in_id)];
    demand(at > world.now - 10 * MINUTE, 'recent_sign_in_required');
    demand(target?.personId === me.id, 'not_found');
    target.checkedAt = at;
    world.signIns.delete(me.signInId);
    return null;
  },

  end_sign_in(world, me, { sign_in_id }) {
    demand(world.signIns.get(sign_in_id)?.personId === me.id, 'not_found');
    world.signIns.delete(sign_in_id);
    return null;
  },

  stop_everything(world, me) {
    rememberNo(world, me, me.id, 'sharing');
    for (const pair of pairsOf(world, me.id)) stop(world, pair, me, null);
    endTracker(world, me);
    dropInvitationsAndSignIns(world, me);
    return null;
  },

  delete_account(world, me) {
    if (!world.guests.includes(me.id)) demandRecent(world, me);
    for (const pair of pairsOf(world, me.id)) leave(world, pair, me, null);
    for (const each of world.introductions) each.people = each.people.filter((id) => id !== me.id);
    world.waitingYeses = world.waitingYeses.filter(({ to }) => to !== me.id);
    world.blocks = world.blocks.filter(({ of }) => of !== me.id);
    dropInvitationsAndSignIns(world, me);
    world.signIns.delete(me.signInId);
    return null;
  },
} satisfies Record<string, Rule>;
