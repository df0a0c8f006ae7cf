// Answers to an introduction. A yes there is to a person and not in a pair, because the two may not be a pair yet.
import { ApiError } from './api-error.ts';
import type { Arguments } from './calls.ts';
import type { Grant, HeldYeses, Introduced } from './held-yeses.ts';
import { isWithdrawn, type Nos } from './nos.ts';
import type { LiveOverview } from './overview.ts';
import type { Introduction, Precision } from './schemas.ts';
import { canBeChosen, waitingYeses } from './who-sees.ts';

type Waiting = Pick<Introduced, 'introductionId' | 'personId'> & { precision: Precision };

export interface Introductions {
  answer: (introductionId: string, personIds: string[], precision: Precision) => Promise<void>;
  decline: (introductionId: string, personIds?: string[]) => void;
  /** Takes back each waiting yes of mine that `isMeant` picks. */
  withdraw: (isMeant: (yes: Waiting) => boolean) => void;
  /** My yeses that wait, by the overview or by what this device holds: each may know of one before the other. */
  waiting: () => Waiting[];
  /** What a takeover would let this device send. */
  takenOver: () => Grant[];
}

interface Needs {
  overview: LiveOverview;
  nos: Nos;
  held: HeldYeses;
  sayYes: (args: Arguments<'answer_introduction'>, grants: Grant[]) => Promise<unknown>;
  showArea: (pairId: string) => void;
}

function grantFor(
  { id, duration_s }: Introduction,
  precision: Precision,
  to: Omit<Introduced, 'introductionId' | 'duration_s'>,
): Grant {
  return { pairId: undefined, precision, introduced: { introductionId: id, duration_s, ...to } };
}

export function createIntroductions({ overview, nos, held, sayYes, showArea }: Needs): Introductions {
  const introductionOf = (introductionId: string): Introduction | undefined =>
    overview.current()?.introductions.find(({ id }) => id === introductionId);

  function choosable(introduction: Introduction | undefined): string[] {
    const pairs = overview.current()?.pairs ?? [];
    return introduction?.people.filter((person) => canBeChosen(person, pairs)).map(({ id }) => id) ?? [];
  }

  function waiting(): Waiting[] {
    const shown = waitingYeses(overview.current()).map(({ introduction, partner, precision }) => ({
      introductionId: introduction.id,
      personId: partner.id,
      precision,
    }));
    return [...shown, ...held.waiting()];
  }

  function narrowHeld(yeses: Omit<Waiting, 'precision'>[], to: 'approximate' | null): void {
    for (const { introductionId, personId } of yeses) held.narrowIntroduced(introductionId, personId, to);
  }

  function narrow(yeses: Omit<Waiting, 'precision'>[], to: 'approximate' | null): void {
    narrowHeld(yeses, to);
    for (const introduction_id of new Set(yeses.map(({ introductionId }) => introductionId))) {
      const meant = yeses.filter(({ introductionId }) => introductionId === introduction_id);
      const args = { introduction_id, person_ids: [...new Set(meant.map(({ personId }) => personId))] };
      if (to) nos.say('offer_area', { ...args, exact_only: true });
      else nos.say('decline_introduction', args);
    }
  }

  function decline(introductionId: string, personIds = choosable(introductionOf(introductionId))): void {
    for (const personId of personIds) held.narrowIntroduced(introductionId, personId, null);
    nos.say('decline_introduction', { introduction_id: introductionId, person_ids: personIds });
  }

  async function answer(introductionId: string, personIds: string[], precision: Precision): Promise<void> {
    const introduction = introductionOf(introductionId);
    if (!introduction) throw new ApiError('not_found', 404);
    const chosen = choosable(introduction).filter((id) => personIds.includes(id));
    if (personIds.length === 0) return decline(introductionId);

    const leftOut = waiting().filter(
      (yes) => yes.introductionId === introductionId && !personIds.includes(yes.personId),
    );
    // Rough also holds for what I have offered these people before.
    const rough = precision === 'approximate' ? chosen : [];
    const tooExact = waiting().filter((yes) => yes.precision === 'exact' && rough.includes(yes.personId));
    const exactPairs = (overview.current()?.pairs ?? []).filter(
      ({ id, partner }) => rough.includes(partner.id ?? '') && held.of(id)?.precision === 'exact',
    );
    const isYes = introduction.people.some(
      ({ id, waiting: yes }) =>
        chosen.includes(id) &&
        (isWithdrawn(nos.pending(), id) || (yes?.precision !== 'exact' && yes?.precision !== precision)),
    );

    narrowHeld(leftOut, null);
    narrowHeld(tooExact, 'approximate');
    for (const { id } of exactPairs) held.narrow(id, 'approximate');
    try {
      if (!isYes) return;
      const { lasting } = introduction;
      const grants = chosen.map((personId) => grantFor(introduction, precision, { personId, lasting }));
      await sayYes(
        { introduction_id: introductionId, person_ids: chosen, precision_level: precision, lasting },
        grants,
      );
    } finally {
      // After the yes, which a no on its way would hold back, and whatever has become of it.
      narrow(leftOut, null);
      narrow(tooExact, 'approximate');
      for (const { id } of exactPairs) showArea(id);
    }
  }

  return {
    answer,
    decline,
    withdraw: (isMeant) => narrow(waiting().filter(isMeant), null),
    waiting,
    takenOver: () =>
      waitingYeses(overview.current()).map(({ introduction, partner, precision, lasting }) =>
        grantFor(introduction, precision, { personId: partner.id, lasting, isTakenOver: true }),
      ),
  };
}
