import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import WebSocket from 'ws';
import { myCheckIn } from '../../web/src/device/check-ins.ts';
import { createDevice, type Device } from '../../web/src/device/device.ts';
import { createMemoryKeyStore } from '../../web/src/device/memory-key-store.ts';
import type { Ports, Unsubscribe } from '../../web/src/device/ports.ts';
import type { Direction, Pair, Precision, Signal } from '../../web/src/device/schemas.ts';
import { newsFrom } from '../../web/src/device/signals.ts';
import { systemClock } from '../../web/src/device/system-clock.ts';
import { iSeePartner, locatesMe, partnerSeesMe } from '../../web/src/device/who-sees.ts';
import type { Fix, Point } from '../../web/src/lib/geo.ts';

const STEP_MS = 1000;
/** A look lasts for part of each round, so that the visitor sees "is looking now" come and go. */
const LOOK = { fromStep: 3, untilStep: 45, stepsPerRound: 180 };
/** Once in each share, when the visitor has had time to meet the others. */
const TRIP = { startsAfterMs: 60_000, dueInS: 600, arrivesEarlyByMs: 480_000 };
const TERMS = { duration_s: 30 * 86_400, direction: 'both', lasting: true } as const;

export interface Character {
  name: string;
  precision: Precision;
  locate: () => Fix;
  /** The answer to an ask. */
  reply: Signal['kind'];
  checksIn?: boolean;
  /** Their phone gives a position only as sending starts, after a move and when asked, so their marker grows old. */
  isPutAway?: boolean;
  /** Only someone who has this looks at the visitor. */
  onSeen?: (visitor: Point) => void;
}

export interface Partner {
  name: string;
  invite(): Promise<string>;
  redeem(code: string): Promise<void>;
  stop(): void;
}

function everyStep(action: () => void): Unsubscribe {
  const timer = setInterval(action, STEP_MS);
  return () => clearInterval(timer);
}

function sensorOf({ locate, isPutAway }: Character): Ports['sensor'] {
  return {
    watch(onFix) {
      let last: Fix | undefined;
      return everyStep(() => {
        const fix = locate();
        if (!isPutAway || !isDeepStrictEqual(fix, last)) onFix(fix, Date.now());
        last = fix;
      });
    },
  };
}

/** A phone that is always on screen and online. */
function phonePorts(origin: string, character: Character): Ports {
  const stored = new Map<string, string>();
  const onChange = (): Unsubscribe => () => {};
  return {
    transport: { origin, fetch, webSocket: WebSocket as never, isOnline: () => true, onChange },
    storage: {
      keys: () => [...stored.keys()],
      get: (key) => stored.get(key) ?? null,
      set: (key, value) => void stored.set(key, value),
      remove: (key) => void stored.delete(key),
      isSaved: () => false,
      onChange,
    },
    sensor: sensorOf(character),
    keys: createMemoryKeyStore(),
    clock: systemClock,
    visibility: { isVisible: () => true, onChange },
  };
}

function connected(device: Device): Promise<void> {
  return new Promise((resolve) => {
    const unsubscribe = device.subscribe(() => {
      if (!device.snapshot().config) return;
      unsubscribe();
      resolve();
    });
  });
}

/** The app's own device, in the hands of someone who says yes to everything. */
export async function startPartner(url: string, character: Character): Promise<Partner> {
  const { name, precision, reply, checksIn, onSeen } = character;
  /** The asks that were answered, the shares that had their check-in, and the arrivals. */
  const done = new Set<string>();
  const glances = new Map<string, { steps: number; end?: Unsubscribe }>();
  const device = createDevice(phonePorts(url, character));
  const precisionFor = (direction: Direction): Precision | null => (locatesMe(direction) ? precision : null);

  function glance(pairId: string, shareId: string): void {
    const state = glances.get(shareId) ?? { steps: 0 };
    glances.set(shareId, state);
    const step = state.steps++ % LOOK.stepsPerRound;
    if (step === LOOK.fromStep) state.end = device.look(pairId);
    if (step === LOOK.untilStep) state.end?.();
    const position = device.snapshot().looks[pairId]?.reading?.position;
    if (position?.precision === 'exact') onSeen?.(position);
  }

  function once(key: string, action: () => Promise<unknown>): void {
    if (done.has(key)) return;
    done.add(key);
    // It fails when the visitor pauses or stops at the same moment.
    action().catch(() => {});
  }

  function answer(pair: Pair): void {
    const signal = newsFrom(pair, device.nowMs());
    if (signal?.kind !== 'ask') return;
    once(`${pair.id} ${signal.at}`, () => {
      device.retrySensor();
      return device.change('send_signal', { pair_id: pair.id, kind: reply });
    });
  }

  function travel(pair: Pair): void {
    const [checkIn, nowMs] = [myCheckIn(pair), device.nowMs()];
    if (checkIn && checkIn.due_at - nowMs < TRIP.arrivesEarlyByMs)
      once(`${pair.id} due ${checkIn.due_at}`, async () => device.arrive(pair.id));
    if (pair.share && nowMs - pair.share.started_at > TRIP.startsAfterMs)
      once(pair.share.id, () => device.startCheckIn([pair.id], TRIP.dueInS));
  }

  function takeStep(): void {
    const { overview, isSayingYes, encryption } = device.snapshot();
    const pairs = overview?.pairs ?? [];
    for (const [shareId, { end }] of glances) {
      if (pairs.some(({ share }) => share?.id === shareId)) continue;
      end?.();
      glances.delete(shareId);
    }
    for (const pair of pairs) {
      const { id, proposal, share } = pair;
      if (proposal && !proposal.by_me && !isSayingYes) {
        // It fails when the visitor withdraws at the same moment.
        device.accept(id, proposal, precisionFor(proposal.direction)).catch(() => {});
      }
      const { problem, newKeys = [] } = encryption.pairs[id] ?? {};
      if (problem === 'newDevice') device.trustKeys(id, newKeys);
      if (problem === 'partnerReadable') device.acceptReadable(id);
      if (problem === 'partnerCannotSeal') device.sendReadable();
      answer(pair);
      if (checksIn && partnerSeesMe(pair)) travel(pair);
      if (onSeen && share && iSeePartner(pair)) glance(id, share.id);
    }
  }

  await connected(device);
  await device.account.signUp({ name, email: `${randomUUID()}@example.com`, password: randomUUID() });
  await device.refresh();
  const stopActing = everyStep(takeStep);

  return {
    name,
    async invite() {
      // Unused ones would add up to the limit.
      for (const { id } of device.snapshot().overview?.invitations ?? []) device.cancelInvitation(id);
      return (await device.change('create_invitation', TERMS)).code;
    },
    async redeem(code) {
      const preview = await device.call('preview_invitation', { code, or_used: true });
      await device.acceptInvitation(code, preview, precisionFor(preview.direction));
    },
    stop() {
      stopActing();
      device.close();
    },
  };
}
