// Every yes and no that a person can give. A yes goes out now or never; a no is handed to nos.ts.
import { ApiError, hasKey, isTemporary } from './api-error.ts';
import type { Arguments, CallThat, Reply } from './calls.ts';
import type { Choices } from './choices.ts';
import type { Request } from './connection.ts';
import { agreedPrecision, type Grant, type HeldYeses, type Settle, widestPrecision } from './held-yeses.ts';
import { createIntroductions } from './introductions.ts';
import type { InvitationCodes } from './invitation-codes.ts';
import type { WithAccount } from './keeping.ts';
import { haltOf, type Nos } from './nos.ts';
import type { LiveOverview } from './overview.ts';
import type { Pair, Precision, Terms } from './schemas.ts';
import { type ServerClock, tappedAt } from './server-clock.ts';
import type { Trust } from './trust.ts';
import { exposuresOf, waitingYeses } from './who-sees.ts';
import type { Length } from './yes-limits.ts';

export const LONGEST_PAUSE_S = 24 * 3600;
/** These put the partner on my map. Resuming, say, is no wish to look. */
const YESES_TO_TERMS: readonly CallThat<'widens'>[] = ['redeem_invitation', 'propose_share', 'accept_share'];

export interface Acceptance {
  pairId: string;
  proposal: Length & { id: string };
  precision: Precision | null;
}

/**
 * A yes takes the terms that were on screen, and this device sends for no longer than those say.
 * A `precision` is null when the terms do not locate me. The promises settle once the snapshot shows the result.
 */
export interface ConsentActions {
  /** A preview has a `pair_id` when we are a pair already. Gives the id of our pair. */
  acceptInvitation: (
    code: string,
    preview: Length & { pair_id?: string },
    precision: Precision | null,
  ) => Promise<string>;
  propose: (pairId: string, terms: Terms, precision: Precision | null) => Promise<void>;
  accept: (pairId: string, proposal: Acceptance['proposal'], precision: Precision | null) => Promise<void>;
  /** With `introduceOn`, those with whom a share then runs are also introduced to each other. */
  acceptAll: (acceptances: Acceptance[], introduceOn?: Terms) => Promise<void>;
  /** Yes to these people and no to the rest. What it takes from an earlier answer is a no like any other. */
  answerIntroduction: (introductionId: string, personIds: string[], precision: Precision) => Promise<void>;
  /** Proposes to each the terms of our last share, as precise as it last was. */
  sameAgain: (pairIds: string[]) => Promise<void>;
  /** Confirms these lasting shares. */
  keepSharing: (pairIds: string[]) => Promise<void>;
  resume: (pairId: string) => Promise<void>;
  showExact: (pairId: string) => Promise<void>;
  /** Opens the sheet that names everyone who would see this device. */
  offerTakeover: () => void;
  dismissTakeover: () => void;
  /** The yes on that sheet. */
  sendFromHere: () => Promise<void>;

  declineInvitation: (code: string) => void;
  /** No to the partner's proposal, or the withdrawal of my own. */
  decline: (pairId: string, proposalId: string) => void;
  /** No to these people, or to everyone in it with whom no share runs. */
  declineIntroduction: (introductionId: string, personIds?: string[]) => void;
  /** With `forS` it lifts itself, if this device is my sender. */
  pause: (pairId: string, forS?: number) => void;
  showArea: (pairId: string) => void;
  stop: (pairId: string) => void;
  /** Ends every share that locates me, and my open yeses. */
  stopAll: () => void;
  /** Also ends what I only watch, my invitations, my tracker and my other sign-ins. */
  stopEverything: () => void;
  forget: (pairId: string, block: boolean) => void;
  cancelInvitation: (invitationId: string) => void;
  removeTracker: () => void;
  endSignIn: (signInId: string) => void;
}

export interface Consent {
  actions: ConsentActions;
  /** While true, the server may know of a yes that the overview does not show. */
  isSayingYes: () => boolean;
  isOfferingTakeover: () => boolean;
}

interface Needs {
  request: Request;
  serverClock: ServerClock;
  overview: LiveOverview;
  nos: Nos;
  held: HeldYeses;
  choices: Choices;
  trust: Trust;
  withAccount: WithAccount;
  codes: InvitationCodes;
  onChange: () => void;
}

/**
 * For yeses that were all started in one tick, so that a Stop tapped meanwhile is later than every one of them.
 * One refusal is told only when the others have their answer too.
 */
async function together(yeses: Promise<unknown>[]): Promise<void> {
  await Promise.allSettled(yeses);
  await Promise.all(yeses);
}

export function createConsent(needs: Needs): Consent {
  const { request, serverClock, overview, nos, held, choices, trust, codes, onChange } = needs;
  let yesesUnderWay = 0;
  let isOfferingTakeover = false;

  const pairs = (): Pair[] => overview.current()?.pairs ?? [];
  const { pairOf } = overview;

  const introductions = createIntroductions({
    overview,
    nos,
    held,
    showArea,
    sayYes: (args, grants) => sayYes('answer_introduction', args, grants),
  });
  const isToPartnerIn =
    (pairId: string) =>
    ({ personId }: { personId: string }): boolean =>
      personId === pairOf(pairId)?.partner.id;

  function setOffering(value: boolean): void {
    isOfferingTakeover = value;
    onChange();
  }

  /** A yes makes this device my sender for everyone, so those whom the screen does not name are shown first. */
  function requireNobodyUnnamed(grants: Grant[]): void {
    if (overview.current()?.me?.sender === 'this_device' || grants.every(({ precision }) => !precision)) return;
    const isUnnamed =
      pairs().some((pair) => exposuresOf(pair).length > 0 && !grants.some(({ pairId }) => pairId === pair.id)) ||
      waitingYeses(overview.current()).some(
        ({ partner }) => !grants.some(({ introduced }) => introduced?.personId === partner.id),
      );
    if (isUnnamed) throw new ApiError('not_sender', 403);
  }

  /** A guest's yes that needs an account is given anew once they have one, unless a no has come in between. */
  const sayYes: typeof sendYes = (...yes) => needs.withAccount(() => sendYes(...yes));

  async function sendYes<Name extends CallThat<'widens'>>(
    name: Name,
    args: Arguments<Name>,
    grants: Grant[],
    pairIn: (reply: Reply<Name>) => string | undefined = () => undefined,
  ): Promise<Reply<Name>> {
    const nosBefore = nos.count();
    const givenAtMs = serverClock.nowMs();
    const options = { tappedAt: tappedAt(serverClock.earliestMs()) };
    const shown = pairs();
    const hold = ({ pairId, precision, introduced, length }: Grant): Settle[] => {
      const pair = shown.find(({ id }) => id === pairId);
      if (pairId && (precision || length)) trust.note(pairId, { wantsKey: true, mayNeedTrust: pair?.has_shared });
      if (introduced && precision) return [held.holdWaiting(introduced, precision, givenAtMs)];
      if (!pairId || !precision) return [];
      const limit = held.limitFor(pair, length, givenAtMs);
      const staysPaused = name !== 'resume_share' && pairOf(pairId)?.share?.paused_by_me;
      if (!staysPaused) return [held.hold(pairId, precision, givenAtMs, { limit })];
      // Only resuming lifts my pause. During a timed one, any other yes is for when that is over.
      const restsUntilMs = held.of(pairId)?.restsUntilMs;
      return restsUntilMs ? [held.hold(pairId, precision, givenAtMs, { limit, restsUntilMs })] : [];
    };
    const refuseAfterNo = (): void => {
      if (nos.count() > nosBefore || nos.pending().length > 0) throw new ApiError('stop_pending', 409);
    };

    let answered: Settle[] = [];
    let hasLeft = false;
    const leave = (): Arguments<Name> => {
      refuseAfterNo();
      hasLeft = true;
      return args;
    };
    let isOutOfReach = false;
    yesesUnderWay += 1;
    try {
      refuseAfterNo();
      if (name !== 'become_sender') requireNobodyUnnamed(grants);
      // Held before the call, because the server may take the yes and its reply be lost.
      answered = grants.flatMap(hold);
      onChange();
      const reply = await request(name, leave, options);
      if (YESES_TO_TERMS.includes(name)) for (const { pairId } of grants) choices.meet(pairIn(reply) ?? pairId);
      const learned = grants
        .filter(({ pairId }) => pairId !== pairIn(reply))
        .map((grant) => ({ ...grant, pairId: pairIn(reply) }));
      if (nos.count() === nosBefore) answered.push(...learned.flatMap(hold));
      return reply;
    } catch (error) {
      isOutOfReach = isTemporary(error);
      if (hasKey(error, 'not_sender')) setOffering(true);
      throw error;
    } finally {
      for (const settle of answered) settle(hasLeft);
      const refreshed = overview.refresh().then(() => {
        yesesUnderWay -= 1;
        onChange();
      });
      if (!isOutOfReach) await refreshed;
    }
  }

  /** Choosing Rough with a yes also holds for what I agreed to before, whatever becomes of this yes. */
  async function sayYesToTerms<Result>({ pairId, precision }: Grant, yes: () => Promise<Result>): Promise<Result> {
    if (!pairId || precision !== 'approximate') return yes();
    // The overview may not show yet what an earlier Exact has started.
    const earlier = [held.of(pairId), ...introductions.waiting().filter(isToPartnerIn(pairId))];
    const wasExact = earlier.some((given) => given?.precision === 'exact');
    holdOnlyArea(pairId);
    onChange();
    try {
      return await yes();
    } finally {
      if (wasExact || pairOf(pairId)?.share?.my_precision === 'exact') showArea(pairId);
    }
  }

  function holdOnlyArea(pairId: string): void {
    held.narrow(pairId, 'approximate');
    for (const { introductionId, personId } of held.waiting().filter(isToPartnerIn(pairId))) {
      held.narrowIntroduced(introductionId, personId, 'approximate');
    }
  }

  function showArea(pairId: string): void {
    holdOnlyArea(pairId);
    nos.say('show_area', { pair_id: pairId, precision_level: 'approximate' }, pairId);
  }

  const actions: ConsentActions = {
    async acceptInvitation(code, { pair_id: pairId, duration_s, lasting }, precision) {
      const grant = { pairId, precision, length: { duration_s, lasting } };
      const args = { code, precision_level: precision, lasting };
      const yes = (): Promise<Reply<'redeem_invitation'>> =>
        sayYes('redeem_invitation', args, [grant], (reply) => reply.pair_id);
      return (await sayYesToTerms(grant, yes)).pair_id;
    },
    async propose(pairId, { duration_s, direction, lasting }, precision) {
      const grant = { pairId, precision, length: { duration_s, lasting } };
      const args = { pair_id: pairId, duration_s, direction, lasting, precision_level: precision };
      await sayYesToTerms(grant, () => sayYes('propose_share', args, [grant]));
    },
    async accept(pairId, { id, duration_s, lasting }, precision) {
      const grant = { pairId, precision, length: { duration_s, lasting } };
      const args = { proposal_id: id, precision_level: precision, lasting };
      await sayYesToTerms(grant, () => sayYes('accept_share', args, [grant]));
    },
    async acceptAll(acceptances, introduceOn) {
      const accepted: string[] = [];
      const yeses = acceptances.map(async ({ pairId, proposal, precision }) => {
        await actions.accept(pairId, proposal, precision);
        accepted.push(pairId);
      });
      try {
        await together(yeses);
      } finally {
        const running = pairs().filter(
          (pair) => accepted.includes(pair.id) && pair.share && !haltOf(nos.pending(), pair),
        );
        if (introduceOn && running.length > 1) {
          const { duration_s, lasting } = introduceOn;
          await request('introduce', { pair_ids: running.map(({ id }) => id), duration_s, lasting });
        }
      }
    },
    answerIntroduction: introductions.answer,
    async sameAgain(pairIds) {
      const ended = pairIds.flatMap((id) => {
        const last = pairOf(id)?.last_share;
        return last?.my_precision ? { id, last } : [];
      });
      await together(ended.map(({ id, last }) => actions.propose(id, last, last.my_precision)));
    },
    async keepSharing(pairIds) {
      for (const pairId of pairIds) held.confirm(pairId);
      await sayYes('keep_sharing', { pair_ids: pairIds }, []);
    },
    async resume(pairId) {
      const pair = pairOf(pairId);
      await sayYes('resume_share', { pair_id: pairId }, [{ pairId, precision: pair ? widestPrecision(pair) : null }]);
    },
    async showExact(pairId) {
      await sayYes('show_exact', { pair_id: pairId, precision_level: 'exact' }, [{ pairId, precision: 'exact' }]);
    },
    offerTakeover: () => setOffering(true),
    dismissTakeover: () => setOffering(false),
    async sendFromHere() {
      const grants = pairs().map((pair) => ({ pairId: pair.id, precision: agreedPrecision(pair) }));
      await sayYes('become_sender', {}, [...grants, ...introductions.takenOver()]);
      setOffering(false);
    },

    declineInvitation: (code) => nos.say('decline_invitation', { code }),
    decline(pairId, proposalId) {
      // No to a renewal leaves the yes to the running share as it is.
      const pair = pairOf(pairId);
      if (!pair?.share || pair.proposal?.id !== proposalId) held.narrow(pairId, null);
      nos.say('decline_share', { proposal_id: proposalId }, pairId);
      introductions.withdraw(isToPartnerIn(pairId));
    },
    declineIntroduction: introductions.decline,
    pause(pairId, forS) {
      // As on the server, a length that no timer can have makes a plain pause.
      const for_s = forS && forS >= 1 && forS <= LONGEST_PAUSE_S ? forS : undefined;
      if (for_s) held.rest(pairId, for_s * 1000);
      else held.narrow(pairId, null);
      nos.say('pause_share', { pair_id: pairId, for_s }, pairId);
      // Someone who has paused everyone who could see them does not expect a new share to start.
      const isAllPaused = pairs().every(
        (pair) => !pair.share?.my_precision || pair.share.paused_by_me || haltOf(nos.pending(), pair),
      );
      introductions.withdraw((yes) => isAllPaused || isToPartnerIn(pairId)(yes));
    },
    showArea,
    stop(pairId) {
      held.narrow(pairId, null);
      nos.say('stop_share', { pair_id: pairId }, pairId);
      introductions.withdraw(isToPartnerIn(pairId));
    },
    stopAll() {
      held.dropAll();
      nos.say('stop_all', {});
    },
    stopEverything() {
      held.dropAll();
      codes.drop();
      nos.say('stop_everything', {});
    },
    forget(pairId, block) {
      held.narrow(pairId, null);
      nos.say('forget_pair', { pair_id: pairId, block }, pairId);
      const partnerId = block || pairOf(pairId)?.active ? pairOf(pairId)?.partner.id : undefined;
      const theirs = overview.current()?.introductions.filter(({ by }) => by.id === partnerId) ?? [];
      introductions.withdraw((yes) => isToPartnerIn(pairId)(yes) || theirs.some(({ id }) => id === yes.introductionId));
    },
    cancelInvitation(invitationId) {
      codes.drop(invitationId);
      nos.say('cancel_invitation', { invitation_id: invitationId });
    },
    removeTracker: () => nos.say('remove_tracker', {}),
    endSignIn: (signInId) => nos.say('end_sign_in', { sign_in_id: signInId }),
  };

  return { actions, isSayingYes: () => yesesUnderWay > 0, isOfferingTakeover: () => isOfferingTakeover };
}
