// What a person can tap, given what their screen shows. Each tap goes into the ledger as it is made.
import { ApiError } from '../../../web/src/device/api-error.ts';
import type { Direction, Pair, Precision } from '../../../web/src/device/schemas.ts';
import type { Ledger, Yes } from './ledger.ts';
import { EXACT, levelOf, NOTHING } from './truth.ts';
import { count, note, type Window, type World } from './world.ts';

export type Choice = [weight: number, act: () => void];

const DURATIONS_S = [300, 3600, 86_400, 86_400];

export function tapsOn(world: World, ledger: Ledger, window: Window) {
  const { random } = world;
  const { device } = window.tab;
  const { overview, isOfferingTakeover, sending } = device.snapshot();
  const pairs = overview?.pairs ?? [];
  const { owner } = window.phone;

  /** A refusal is part of the game. Any other error is the device's. */
  function attempt(action: Promise<unknown>, onFailure = () => {}) {
    action.catch((error: unknown) => {
      if (!(error instanceof ApiError)) world.faults.push(`${window.name} threw ${String(error)}`);
      onFailure();
    });
  }

  function sayYes(rpc: string, args: Yes['args'], about: Partial<Yes>[], act: () => Promise<unknown>) {
    const level = levelOf(args.precision_level as Precision);
    const yeses = about.map((details): Yes => ({ window, atMs: world.nowMs, rpc, args, level, ...details }));
    note(world, `${window.name} taps ${rpc} ${JSON.stringify(args)}`);
    count(world, 'yeses tapped');
    ledger.yeses.push(...yeses);
    attempt(act(), () => yeses.forEach((yes) => (yes.isRefused = !yes.hasLeft)));
  }

  function no(weight: number, rpc: string, args: object, pairId: string | undefined, act: () => void): Choice {
    const tap = () => {
      note(world, `${window.name} taps ${rpc} ${JSON.stringify(args)}`);
      count(world, "no's tapped");
      const earlier = device.snapshot().nos;
      act();
      // The date serves only to tell this no's requests from those of an earlier, equal one.
      const tapped_at = device.snapshot().nos.findLast((pending) => !earlier.includes(pending))?.tappedAt;
      ledger.nos.push({ window, atMs: world.nowMs, rpc, args: { ...args, tapped_at }, pairId });
    };
    return [weight, tap];
  }

  const precisionFor = (direction: Direction) =>
    direction === 'theirs' ? null : random.pick<Precision>(['exact', 'exact', 'approximate']);

  const shownLevel = ({ share, proposal }: Pair) =>
    Math.max(levelOf(share?.my_precision), proposal?.by_me ? levelOf(proposal.maker_precision) : NOTHING);

  function takeOver() {
    const named = pairs.map((pair) => ({
      pairId: pair.id,
      level: pair.share?.paused_by_me ? NOTHING : shownLevel(pair),
      proposalId: pair.share ? undefined : pair.proposal?.id,
    }));
    sayYes('become_sender', {}, named, device.sendFromHere);
  }

  function invite() {
    const terms = { duration_s: random.pick(DURATIONS_S), direction: random.pick<Direction>(['both', 'both', 'mine']) };
    note(world, `${window.name} invites`);
    const made = device.change('create_invitation', terms);
    attempt(made.then(({ code }) => world.links.push({ code, inviter: owner, direction: terms.direction })));
  }

  function linkTaps({ code, inviter, direction }: World['links'][number]): Choice[] {
    const pairId = pairs.find(({ active, partner }) => active && partner.id === inviter.id)?.id;
    function redeem() {
      const precision = precisionFor(direction === 'mine' ? 'theirs' : 'both');
      sayYes('redeem_invitation', { code, precision_level: precision }, [{ pairId }], () =>
        device.acceptInvitation(code, precision, pairId),
      );
    }
    const decline = () => device.declineInvitation(code);
    return [[pairId ? 1 : 12, redeem], no(0.5, 'decline_invitation', { code }, undefined, decline)];
  }

  function pairTaps(pair: Pair): Choice[] {
    const { id: pairId, share, proposal, active } = pair;
    const ofPair = { pair_id: pairId };
    const block = random.chance(0.1);
    const forget = no(active ? 0.1 : 2, 'forget_pair', { ...ofPair, block }, pairId, () =>
      device.forget(pairId, block),
    );
    if (!active) return [forget];

    function propose() {
      const direction = random.pick<Direction>(['both', 'both', 'both', 'mine', share?.direction ?? 'both']);
      const [terms, precision] = [{ duration_s: random.pick(DURATIONS_S), direction }, precisionFor(direction)];
      sayYes('propose_share', { ...ofPair, ...terms, precision_level: precision }, [{ pairId }], () =>
        device.propose(pairId, terms, precision),
      );
    }
    function accept({ id: proposalId, direction }: NonNullable<Pair['proposal']>) {
      const precision = precisionFor(direction);
      sayYes('accept_share', { proposal_id: proposalId, precision_level: precision }, [{ pairId, proposalId }], () =>
        device.accept(pairId, proposalId, precision),
      );
    }
    function toggleLook() {
      const end = window.looks.get(pairId);
      end?.();
      if (end) window.looks.delete(pairId);
      else window.looks.set(pairId, device.look(pairId));
    }
    const resume = () =>
      sayYes('resume_share', ofPair, [{ pairId, level: shownLevel(pair) }], () => device.resume(pairId));
    const showExact = () =>
      sayYes('set_precision', { ...ofPair, precision_level: 'exact' }, [{ pairId }], () => device.showExact(pairId));
    const area = { ...ofPair, precision_level: 'approximate' };
    const level = levelOf(share?.my_precision);

    const choices: (Choice | false | null)[] = [
      forget,
      [share || proposal ? 1.5 : 10, propose],
      no(share ? 1 : 0.3, 'stop_share', ofPair, pairId, () => device.stop(pairId)),
      proposal && !proposal.by_me && [16, () => accept(proposal)],
      proposal &&
        no(1.5, 'decline_share', { proposal_id: proposal.id }, pairId, () => device.decline(pairId, proposal.id)),
      share && (share.paused_by_me ? [8, resume] : no(1, 'pause_share', ofPair, pairId, () => device.pause(pairId))),
      level > NOTHING && no(level === EXACT ? 2 : 0.2, 'set_precision', area, pairId, () => device.showArea(pairId)),
      level > NOTHING && level < EXACT && [3, showExact],
      share && [window.looks.has(pairId) ? 0.3 : 2, toggleLook],
    ];
    return choices.filter((choice) => choice !== false && choice !== null);
  }

  function signOut() {
    note(world, `${window.name} signs out`);
    attempt(device.signOut());
  }

  function choices(): Choice[] {
    if (!overview) return [];
    const lacksPartners = pairs.filter(({ active }) => active).length < world.people.length - 1;
    const links = world.links.filter(({ inviter }) => inviter !== owner).slice(-2);
    return [
      [lacksPartners ? 4 : 0.5, invite],
      [isOfferingTakeover || sending.problem === 'notSender' ? 3 : 0, takeOver],
      [0.1, signOut],
      no(0.3, 'stop_all', {}, undefined, device.stopAll),
      no(0.05, 'stop_everything', {}, undefined, device.stopEverything),
      ...links.flatMap(linkTaps),
      ...pairs.flatMap(pairTaps),
    ];
  }

  function signIn() {
    note(world, `${window.name} signs in`);
    for (const yes of ledger.yeses) if (yes.window.phone === window.phone) yes.isSignedOut = true;
    attempt(device.account.signIn({ email: owner.email, password: owner.password }));
  }

  return { choices, takeOver, signIn };
}
