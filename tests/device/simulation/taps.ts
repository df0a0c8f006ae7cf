// What a person can tap, given what their screen shows. Each tap goes into the ledger as it is made.
import { ApiError } from '../../../web/src/device/api-error.ts';
import type { Direction, Introduction, Pair, Precision } from '../../../web/src/device/schemas.ts';
import { type Ledger, mapOf, type Yes } from './ledger.ts';
import { EXACT, levelOf, NOTHING } from './truth.ts';
import { count, note, type Window, type World } from './world.ts';

export type Choice = [weight: number, act: () => void];

const DURATIONS_S = [300, 3600, 86_400, 86_400];
const PAUSES_S = [1, 5, 20, 60, 300];

export function tapsOn(world: World, ledger: Ledger, window: Window) {
  const { random } = world;
  const { device } = window.tab;
  const { overview, isOfferingTakeover, sending } = device.snapshot();
  const pairs = overview?.pairs ?? [];
  const { owner } = window.phone;

  /** A refusal is part of the game. Any other error is the device's. */
  function attempt(action: Promise<unknown>) {
    action.catch((error: unknown) => {
      if (!(error instanceof ApiError)) world.faults.push(`${window.name} threw ${String(error)}`);
    });
  }

  function sayYes(rpc: string, args: Yes['args'], about: Partial<Yes>[], act: () => Promise<unknown>) {
    const level = levelOf(args.precision_level as Precision);
    const yeses = about.map((details): Yes => ({ window, atMs: world.nowMs, rpc, args, level, ...details }));
    note(world, `${window.name} taps ${rpc} ${JSON.stringify(args)}`);
    count(world, 'yeses tapped');
    ledger.yeses.push(...yeses);
    attempt(act().finally(() => yeses.forEach((yes) => (yes.isRefused = !yes.hasLeft))));
  }

  function no(weight: number, rpc: string, args: object, about: string | Yes['introduced'], act: () => void): Choice {
    const tap = () => {
      note(world, `${window.name} taps ${rpc} ${JSON.stringify(args)}`);
      count(world, "no's tapped");
      const earlier = device.snapshot().nos;
      act();
      // The date serves only to tell this no's requests from those of an earlier, equal one.
      const tapped_at = device.snapshot().nos.findLast((pending) => !earlier.includes(pending))?.tappedAt;
      const subject = typeof about === 'string' ? { pairId: about } : { introduced: about };
      ledger.nos.push({ window, atMs: world.nowMs, rpc, args: { ...args, tapped_at }, ...subject });
    };
    return [weight, tap];
  }

  const precisionFor = (direction: Direction) =>
    direction === 'theirs' ? null : random.pick<Precision>(['exact', 'exact', 'approximate']);

  const shownLevel = ({ share, proposal }: Pair) =>
    Math.max(levelOf(share?.my_precision), proposal?.by_me ? levelOf(proposal.maker_precision) : NOTHING);

  const termsOf = (direction: Direction) => ({
    duration_s: random.pick(DURATIONS_S),
    direction,
    lasting: random.chance(0.4),
  });

  function plainTap(weight: number, kind: string, act: () => void, pairId = ''): Choice {
    const tap = () => {
      note(world, `${window.name} taps ${kind} ${pairId}`);
      count(world, `${kind} tapped`);
      act();
    };
    return [weight, tap];
  }

  /** For one pair, or for everyone. */
  function mapTaps(pairId?: string): Choice[] {
    const map = mapOf(ledger, window);
    const end = window.looks.get(pairId);
    function toggleLook() {
      end?.();
      if (end) window.looks.delete(pairId);
      else window.looks.set(pairId, device.look(pairId));
    }
    function show(isShown: boolean) {
      if (pairId) map.byPair.set(pairId, isShown);
      else map.showsEveryone = isShown;
      if (!pairId) for (const [id, wasShown] of map.byPair) if (wasShown) map.byPair.delete(id);
      device.show(isShown, pairId);
    }
    return [
      plainTap(end ? 0.3 : pairId ? 0.5 : 10, end ? 'leave' : 'look', toggleLook, pairId),
      plainTap(pairId ? 0.5 : 2.5, 'show', () => show(true), pairId),
      plainTap(pairId ? 0.8 : 0.3, 'hide', () => show(false), pairId),
    ];
  }

  function sameAgain(ended: Pair[]) {
    const asked = ended.map(({ id: pairId, last_share }) => {
      const { duration_s, direction, lasting, my_precision } = last_share!;
      const args = { pair_id: pairId, duration_s, direction, lasting, precision_level: my_precision };
      return { pairId, args, level: levelOf(my_precision) };
    });
    count(world, 'Same again tapped');
    const pairIds = ended.map(({ id }) => id);
    sayYes('propose_share', { again: pairIds }, asked, () => device.sameAgain(pairIds));
  }

  function takeOver() {
    const named = pairs.map((pair) => ({
      pairId: pair.id,
      level: pair.share?.paused_by_me ? NOTHING : shownLevel(pair),
      proposalId: pair.share ? undefined : pair.proposal?.id,
    }));
    const waiting = (overview?.introductions ?? []).flatMap(({ id: introductionId, people }) =>
      people.flatMap(({ id: personId, waiting: yes }) =>
        yes ? { introduced: { introductionId, personId }, level: levelOf(yes.precision) } : [],
      ),
    );
    sayYes('become_sender', {}, [...named, ...waiting], device.sendFromHere);
  }

  function invite() {
    const terms = termsOf(random.pick<Direction>(['both', 'both', 'mine']));
    note(world, `${window.name} invites`);
    const made = device.change('create_invitation', terms);
    attempt(made.then(({ code }) => world.links.push({ code, inviter: owner, ...terms })));
  }

  function linkTaps({ code, inviter, direction, duration_s, lasting }: World['links'][number]): Choice[] {
    const pairId = pairs.find(({ active, partner }) => active && partner.id === inviter.id)?.id;
    function redeem() {
      const precision = precisionFor(direction === 'mine' ? 'theirs' : 'both');
      sayYes('redeem_invitation', { code, precision_level: precision, lasting }, [{ pairId }], () =>
        device.acceptInvitation(code, { pair_id: pairId, duration_s, lasting }, precision),
      );
    }
    const decline = () => device.declineInvitation(code);
    return [[pairId ? 1 : 12, redeem], no(0.5, 'decline_invitation', { code }, undefined, decline)];
  }

  function introduce() {
    const { duration_s, lasting } = termsOf('both');
    const pair_ids = pairs.filter(({ active }) => active).map(({ id }) => id);
    attempt(device.change('introduce', { pair_ids, duration_s, lasting }));
  }

  /** Among three people, an introduction offers each only one other. */
  function introductionTaps({ id: introductionId, people: [person], lasting }: Introduction): Choice[] {
    if (!person || pairs.some(({ partner, share }) => share && partner.id === person.id)) return [];
    const introduced = { introductionId, personId: person.id };
    const args = { introduction_id: introductionId, person_ids: [person.id] };
    function answer() {
      const precision = precisionFor('both')!;
      sayYes('answer_introduction', { ...args, precision_level: precision, lasting }, [{ introduced }], () =>
        device.answerIntroduction(introductionId, args.person_ids, precision),
      );
    }
    const decline = () => device.declineIntroduction(introductionId);
    return [[person.waiting ? 2 : 25, answer], no(1.5, 'decline_introduction', args, introduced, decline)];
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
      const [terms, precision] = [termsOf(direction), precisionFor(direction)];
      sayYes('propose_share', { ...ofPair, ...terms, precision_level: precision }, [{ pairId }], () =>
        device.propose(pairId, terms, precision),
      );
    }
    function accept(shown: NonNullable<Pair['proposal']>) {
      const { id: proposalId, direction, lasting } = shown;
      const args = { proposal_id: proposalId, precision_level: precisionFor(direction), lasting };
      sayYes('accept_share', args, [{ pairId, proposalId }], () => device.accept(pairId, shown, args.precision_level));
    }
    const for_s = random.pick(PAUSES_S);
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
      share && share.paused_by_me && [share.paused_until ? 1 : 8, resume],
      share && no(1, 'pause_share', ofPair, pairId, () => device.pause(pairId)),
      share && no(1.5, 'pause_share', { ...ofPair, for_s }, pairId, () => device.pause(pairId, for_s)),
      level > NOTHING && no(level === EXACT ? 2 : 0.2, 'set_precision', area, pairId, () => device.showArea(pairId)),
      level > NOTHING && level < EXACT && [3, showExact],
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
    const ended = pairs.filter(({ active, proposal, last_share }) => active && !proposal && last_share?.my_precision);
    const lasting = pairs.filter(({ share }) => share?.keep_by).map(({ id }) => id);
    return [
      [ended.length > 0 ? 6 : 0, () => sameAgain(ended)],
      // It is not in the ledger, because it allows nothing.
      plainTap(lasting.length > 0 ? 3 : 0, 'keep', () => attempt(device.keepSharing(lasting))),
      [lacksPartners ? 4 : 0.5, invite],
      [isOfferingTakeover || sending.problem === 'notSender' ? 3 : 0, takeOver],
      [0.1, signOut],
      no(0.3, 'stop_all', {}, undefined, device.stopAll),
      no(0.05, 'stop_everything', {}, undefined, device.stopEverything),
      plainTap(lacksPartners ? 0 : 4, 'introduce', introduce),
      ...overview.introductions.slice(-1).flatMap(introductionTaps),
      ...links.flatMap(linkTaps),
      ...pairs.flatMap(pairTaps),
    ];
  }

  function signIn() {
    note(world, `${window.name} signs in`);
    for (const yes of ledger.yeses) if (yes.window.phone === window.phone) yes.isSignedOut = true;
    attempt(device.account.signIn({ email: owner.email, password: owner.password }));
  }

  const mapChoices = () => [undefined, ...pairs.filter(({ share }) => share).map(({ id }) => id)].flatMap(mapTaps);

  return { choices, mapChoices, takeOver, signIn };
}
