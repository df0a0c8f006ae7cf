// The calls that steer or end a share, a sign-in or an account.
import type { Rule } from './rules.ts';
import type { Caller, Pair, World } from './world.ts';
import {
  choosePrecision,
  closeProposal,
  demand,
  endTracker,
  findPair,
  MINUTE,
  pairsOf,
  senderOf,
  sidesOf,
  widen,
} from './world.ts';

function stop(pair: Pair, me: Caller) {
  closeProposal(pair, me.id);
  if (pair.share) pair.log.push(`stopped ${me.id}`);
  pair.share = null;
}

function unpair(pair: Pair, me: Caller) {
  closeProposal(pair, me.id);
  if (pair.active) pair.log.push(`unpaired ${me.id}`);
  Object.assign(pair, { active: false, share: null });
}

function dropInvitationsAndSignIns(world: World, me: Caller) {
  world.invitations = world.invitations.filter(({ by }) => by !== me.id);
  for (const [id, { personId }] of world.signIns) {
    if (personId === me.id && id !== me.signInId) world.signIns.delete(id);
  }
}

export const CONTROL_RULES = {
  decline_share(world, me, { proposal_id }) {
    const pair = pairsOf(world, me.id).find(({ proposal }) => proposal?.id === proposal_id);
    demand(pair, 'not_found');
    closeProposal(pair, me.id);
    return null;
  },

  stop_share(world, me, { pair_id }) {
    stop(findPair(world, me, pair_id), me);
    return null;
  },

  unpair(world, me, { pair_id }) {
    unpair(findPair(world, me, pair_id), me);
    return null;
  },

  pause_share(world, me, { pair_id }) {
    const pair = findPair(world, me, pair_id);
    if (pair.proposal?.by === me.id) closeProposal(pair, me.id);
    const mine = pair.share?.sides[me.id];
    if (!mine || mine.paused) return null;
    mine.paused = true;
    for (const side of sidesOf(pair)) Object.assign(side, { fix: null, lookUntil: 0 });
    pair.log.push(`paused ${me.id}`);
    return null;
  },

  resume_share(world, me, { pair_id }) {
    const pair = findPair(world, me, pair_id);
    const mine = pair.share?.sides[me.id];
    demand(mine, 'not_shared');
    if (!mine.paused) return null;
    if (mine.precision) widen(world, me);
    mine.paused = false;
    for (const side of sidesOf(pair)) side.fixesFrom = world.now;
    pair.log.push(`resumed ${me.id}`);
    return null;
  },

  set_precision(world, me, { pair_id, precision_level }) {
    const pair = findPair(world, me, pair_id);
    const side = pair.share?.sides[me.id];
    const proposal = pair.proposal?.by === me.id ? pair.proposal : null;
    demand(side ?? proposal, 'not_shared');
    const chosen = [side?.precision, proposal?.precision].filter(Boolean);
    if (chosen.length === 0) return null;
    demand(precision_level, 'invalid_argument');
    if (precision_level === 'exact') widen(world, me);
    if (side?.precision) choosePrecision(world, side, precision_level);
    if (proposal?.precision) proposal.precision = precision_level;
    if (chosen.some((old) => old !== precision_level)) pair.log.push(`precision_changed ${me.id}`);
    return null;
  },

  become_sender(world, me) {
    world.senders.set(me.id, me.signInId);
    return null;
  },

  end_sign_in(world, me, { sign_in_id }) {
    demand(world.signIns.get(sign_in_id)?.personId === me.id, 'not_found');
    if (senderOf(world, me.id) === sign_in_id) {
      for (const { share } of pairsOf(world, me.id)) if (share) share.sides[me.id]!.fix = null;
    }
    world.signIns.delete(sign_in_id);
    return null;
  },

  stop_everything(world, me) {
    for (const pair of pairsOf(world, me.id)) stop(pair, me);
    endTracker(world, me);
    dropInvitationsAndSignIns(world, me);
    return null;
  },

  delete_account(world, me) {
    demand(world.signIns.get(me.signInId)!.at > world.now - 10 * MINUTE, 'recent_sign_in_required');
    for (const pair of pairsOf(world, me.id)) unpair(pair, me);
    dropInvitationsAndSignIns(world, me);
    world.signIns.delete(me.signInId);
    return null;
  },
} satisfies Record<string, Rule>;
