// The yeses that were given on this device. It sends under no other, so no answer of a server can switch it on.
import * as z from 'zod/mini';
import { TIMEOUT_MS } from './connection.ts';
import type { Ports } from './ports.ts';
import { type Overview, type Pair, type Precision, precision } from './schemas.ts';
import { newId, readStored } from './stored.ts';
import { exposuresOf, type WaitingYes, waitingYeses } from './who-sees.ts';
import { confirmedAt, followLimit, type Length, type Limit, limit, offerOf, shownLimit } from './yes-limits.ts';

const PREFIX = 'samen.yes.';

/** To whom and on what terms a yes in an introduction was given. */
const introduced = z.object({
  introductionId: z.string(),
  personId: z.string(),
  duration_s: z.number(),
  lasting: z.boolean(),
  /** It came with taking over the sending, and so puts nobody on my map. */
  isTakenOver: z.optional(z.boolean()),
});

const heldYes = z.object({
  /** Tells one tap from the next. */
  id: z.string(),
  precision,
  /** By the server's clock. No reading from before it is sent. */
  givenAtMs: z.number(),
  /** The end of a timed pause. By the wall clock, so that no time that a server tells can bring it forward. */
  restsUntilMs: z.optional(z.number()),
  /** By the wall clock, while its call is unanswered. Until then, an overview that lacks it proves nothing. */
  underWayUntilMs: z.number(),
  introduced: z.optional(introduced),
  /** A yes from an earlier release has none, until the first overview. */
  limit: z.optional(limit),
});

export type HeldYes = z.infer<typeof heldYes>;

export type Introduced = z.infer<typeof introduced>;

/** What a yes lets this device send. The pair of an invitation is certain only from the reply. */
export interface Grant {
  pairId: string | undefined;
  precision: Precision | null;
  introduced?: Introduced;
  /** For a yes to terms. */
  length?: Length;
}

/** A yes that never left this device is given up again. */
export type Settle = (hasLeft: boolean) => void;

export interface HeldYeses {
  of: (pairId: string) => HeldYes | null;
  /** Returns the function to call when the server has answered. It ends a rest, unless that is given again. */
  hold: (pairId: string, precision: Precision, nowMs: number, more: Pick<HeldYes, 'limit' | 'restsUntilMs'>) => Settle;
  /** How long a yes that is tapped now would hold. `pair` is what the screen shows. */
  limitFor: (pair: Pair | undefined, length: Length | undefined, nowMs: number) => Limit;
  /** Whether its time is up by this device's clock, whatever the server says. */
  hasRunOut: (pairId: string) => boolean;
  /** For the confirmation of a lasting share. */
  confirm: (pairId: string) => void;
  /** To an area, or with null to nothing. */
  narrow: (pairId: string, precision: 'approximate' | null) => void;
  /** Holds a yes to a person. It passes to their pair once an overview shows a share on just those terms. */
  holdWaiting: (to: Introduced, precision: Precision, nowMs: number) => Settle;
  waiting: () => (Introduced & { precision: Precision })[];
  /** Also reaches a yes that another tab has passed to its pair already. */
  narrowIntroduced: (introductionId: string, personId: string, precision: 'approximate' | null) => void;
  /** For a timed pause, which is a resume agreed in advance. It never brings a yes back, or forward. */
  rest: (pairId: string, forMs: number) => void;
  /** Ends a rest whose time is up: the yes then counts from `nowMs`. Returns how long a rest still lasts, or 0. */
  wake: (pairId: string, nowMs: number) => number;
  dropAll: () => void;
  /** Call it as an overview is asked for, and its result with the reply. That gives the pairs that I have just met. */
  beforeOverview: () => (overview: Overview) => string[];
}

export function isYesKey(key: string): boolean {
  return key.startsWith(PREFIX);
}

export function widestPrecision(pair: Pair): Precision | null {
  const precisions = exposuresOf(pair).map((exposure) => exposure.precision);
  return precisions.includes('exact') ? 'exact' : (precisions[0] ?? null);
}

/** How precisely the partner can see me without a further yes of mine. */
export function agreedPrecision(pair: Pair): Precision | null {
  return pair.share?.paused_by_me && !pair.share.paused_until ? null : widestPrecision(pair);
}

/** A waiting yes is kept under this, in place of a pair's id. */
function waitingId({ introductionId, personId }: Pick<Introduced, 'introductionId' | 'personId'>): string {
  return `${introductionId}.${personId}`;
}

/** The pair whose share this yes has started. */
function startedBy(yes: Introduced, { pairs, introductions }: Overview): Pair | undefined {
  // The introduction may have run out since.
  const person = introductions
    .find(({ id }) => id === yes.introductionId)
    ?.people.find(({ id }) => id === yes.personId);
  if (person && (!person.chosen || person.waiting)) return undefined;
  return pairs.find(
    ({ partner, share }) =>
      partner.id === yes.personId &&
      share?.direction === 'both' &&
      share.duration_s === yes.duration_s &&
      (yes.lasting || !share.lasting),
  );
}

/** How precisely the server says that this yes still stands. */
function standing(heldId: string, overview: Overview): Precision | null {
  if (overview.me?.sender !== 'this_device') return null;
  const pair = overview.pairs.find(({ id }) => id === heldId);
  if (pair) return agreedPrecision(pair);
  const isIt = ({ introduction, partner }: WaitingYes): boolean =>
    waitingId({ introductionId: introduction.id, personId: partner.id }) === heldId;
  return waitingYeses(overview).find(isIt)?.precision ?? null;
}

/** `isNew` is false for a sign-in that was found in the storage. */
export function createHeldYeses({ storage, clock }: Ports, signInId: string, isNew: boolean): HeldYeses {
  // Absent only for a sign-in made by the first release, which kept no yeses.
  const startedKey = PREFIX + signInId;
  const keyOf = (pairId: string): string => `${startedKey}.${pairId}`;
  const pairIds = (): string[] =>
    storage.keys().flatMap((key) => (key.startsWith(keyOf('')) ? key.slice(keyOf('').length) : []));
  const parsed = new Map<string, { text: string | null; yes: HeldYes | null }>();
  const write = (pairId: string, yes: HeldYes): void => storage.set(keyOf(pairId), JSON.stringify(yes));

  for (const key of storage.keys()) if (isYesKey(key) && !key.startsWith(startedKey)) storage.remove(key);
  if (isNew) storage.set(startedKey, '');

  /** The storage is asked each time, since another tab may have written it. Only the parsing is spared. */
  function of(pairId: string): HeldYes | null {
    const text = storage.get(keyOf(pairId));
    const known = parsed.get(pairId);
    if (known?.text === text) return known.yes;
    const yes = readStored(storage, keyOf(pairId), heldYes);
    parsed.set(pairId, { text, yes });
    return yes;
  }

  function narrow(pairId: string, to: 'approximate' | null): void {
    const yes = of(pairId);
    if (to === null) storage.remove(keyOf(pairId));
    else if (yes?.precision === 'exact') write(pairId, { ...yes, precision: to });
  }

  /** Once, at the first start after the update: a sender goes on with what already locates its owner. */
  function adopt({ me, pairs }: Overview): void {
    storage.set(startedKey, '');
    for (const pair of me?.sender === 'this_device' ? pairs : []) {
      const agreed = agreedPrecision(pair);
      if (agreed) write(pair.id, { id: newId(), precision: agreed, givenAtMs: 0, underWayUntilMs: 0 });
    }
  }

  function hold(pairId: string, chosen: Precision, nowMs: number, more: Partial<HeldYes>): Settle {
    const [id, earlier] = [newId(), of(pairId)];
    const givenAtMs = earlier?.precision === chosen && !earlier.restsUntilMs ? earlier.givenAtMs : nowMs;
    write(pairId, { ...more, id, precision: chosen, givenAtMs, underWayUntilMs: clock.wallMs() + TIMEOUT_MS });
    return (hasLeft) => {
      if (!hasLeft && earlier?.precision !== 'exact') narrow(pairId, earlier?.precision ?? null);
      const yes = of(pairId);
      const kept = hasLeft ? yes?.limit : earlier?.limit;
      if (yes?.id === id) write(pairId, { ...yes, limit: kept, underWayUntilMs: 0 });
    };
  }

  function waiting(): (HeldYes & { introduced: Introduced })[] {
    return pairIds().flatMap((heldId) => {
      const yes = of(heldId);
      return yes?.introduced && waitingId(yes.introduced) === heldId ? { ...yes, introduced: yes.introduced } : [];
    });
  }

  /** A waiting yes is used up by the share that it starts, and from then on is that pair's. */
  function passToPairs(overview: Overview): string[] {
    return waiting().flatMap((yes) => {
      const pair = startedBy(yes.introduced, overview);
      if (!pair) return [];
      const [agreed, own] = [standing(pair.id, overview), of(pair.id)];
      if (agreed && own) write(pair.id, { ...own, limit: yes.limit });
      if (agreed && (!own || (own.precision !== 'exact' && yes.precision === 'exact'))) {
        const precision = agreed === 'exact' ? yes.precision : agreed;
        write(pair.id, { ...yes, precision, restsUntilMs: own?.restsUntilMs, underWayUntilMs: 0 });
      }
      narrow(waitingId(yes.introduced), null);
      return yes.introduced.isTakenOver ? [] : pair.id;
    });
  }

  function hasRunOut(pairId: string): boolean {
    const untilMs = of(pairId)?.limit?.untilMs;
    return untilMs !== undefined && untilMs <= clock.wallMs();
  }

  function followLimits({ pairs, server_time }: Overview, answeredIds: string[]): void {
    for (const pair of pairs) {
      const yes = of(pair.id);
      if (!yes) continue;
      const before = yes.limit ?? shownLimit(pair, server_time, clock.wallMs());
      const next = followLimit(before, pair, server_time, clock.wallMs(), answeredIds.includes(yes.id));
      if (!next) narrow(pair.id, null);
      else if (JSON.stringify(next) !== JSON.stringify(yes.limit)) write(pair.id, { ...yes, limit: next });
    }
  }

  return {
    of,
    hold,
    hasRunOut,
    limitFor(pair, length, nowMs) {
      const earlier = pair && !hasRunOut(pair.id) ? of(pair.id)?.limit : undefined;
      const running = earlier ?? shownLimit(pair, nowMs, clock.wallMs());
      return length ? { ...running, offer: offerOf(length, clock.wallMs()) } : running;
    },
    confirm(pairId) {
      const yes = of(pairId);
      if (yes) write(pairId, { ...yes, limit: confirmedAt(clock.wallMs(), yes.limit) });
    },
    narrow,
    holdWaiting: (to, chosen, nowMs) =>
      hold(waitingId(to), chosen, nowMs, { introduced: to, limit: { untilMs: 0, offer: offerOf(to, clock.wallMs()) } }),
    waiting: () => waiting().map((yes) => ({ ...yes.introduced, precision: yes.precision })),
    narrowIntroduced(introductionId, personId, to) {
      for (const heldId of pairIds()) {
        const given = of(heldId)?.introduced;
        if (given?.introductionId === introductionId && given.personId === personId) narrow(heldId, to);
      }
    },
    rest(pairId, forMs) {
      const yes = of(pairId);
      if (yes) write(pairId, { ...yes, restsUntilMs: Math.max(clock.wallMs() + forMs, yes.restsUntilMs ?? 0) });
    },
    wake(pairId, nowMs) {
      const yes = of(pairId);
      if (!yes?.restsUntilMs) return 0;
      const leftMs = Math.max(0, yes.restsUntilMs - clock.wallMs());
      if (leftMs === 0) write(pairId, { ...yes, givenAtMs: nowMs, restsUntilMs: undefined });
      return leftMs;
    },
    dropAll() {
      storage.set(startedKey, '');
      for (const pairId of pairIds()) narrow(pairId, null);
    },
    beforeOverview() {
      const answered = pairIds().flatMap((pairId) => {
        const yes = of(pairId);
        return yes && yes.underWayUntilMs < clock.wallMs() ? { pairId, id: yes.id } : [];
      });
      // The server can take a yes away, but never give one.
      return (overview) => {
        if (storage.get(startedKey) === null) {
          adopt(overview);
          followLimits(overview, []);
          return [];
        }
        const met = passToPairs(overview);
        for (const { pairId, id } of answered) {
          const agreed = standing(pairId, overview);
          if (agreed !== 'exact' && of(pairId)?.id === id) narrow(pairId, agreed);
        }
        followLimits(
          overview,
          answered.map(({ id }) => id),
        );
        return met;
      };
    },
  };
}
