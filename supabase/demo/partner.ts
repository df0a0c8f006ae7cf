import { randomUUID } from 'node:crypto';
import WebSocket from 'ws';
import { createDevice, type Device } from '../../web/src/device/device.ts';
import type { Ports, Unsubscribe } from '../../web/src/device/ports.ts';
import { systemClock } from '../../web/src/device/system-clock.ts';
import { iSeePartner, locatesMe } from '../../web/src/device/who-sees.ts';
import type { Fix, Point } from '../../web/src/lib/geo.ts';

const NAME = 'Robin (simulated)';
const STEP_MS = 1000;
const WALK_RADIUS_M = 180;
const WALK_SPEED_M_PER_S = 1.5;
const METRES_PER_DEGREE = 111_195;
/** Robin looks for part of each round, so that the visitor sees "is looking now" come and go. */
const LOOK = { fromStep: 3, untilStep: 45, stepsPerRound: 180 };
/** Where page.js puts the visitor. */
const START = { lat: 52.0907, lon: 5.1214 };

export interface Partner {
  invite(): Promise<string>;
  redeem(code: string): Promise<void>;
  stop(): void;
}

function everyStep(action: () => void): Unsubscribe {
  const timer = setInterval(action, STEP_MS);
  return () => clearInterval(timer);
}

function walkRound(centre: Point): Fix {
  const angle = ((performance.now() / 1000) * WALK_SPEED_M_PER_S) / WALK_RADIUS_M;
  const radius = WALK_RADIUS_M / METRES_PER_DEGREE;
  return {
    lat: centre.lat + radius * Math.cos(angle),
    lon: centre.lon + (radius * Math.sin(angle)) / Math.cos((centre.lat * Math.PI) / 180),
    accuracy_m: 12,
  };
}

/** A phone that is always on screen and online. */
function phonePorts(origin: string, locate: () => Fix): Ports {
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
    sensor: { watch: (onFix) => everyStep(() => onFix(locate(), Date.now())) },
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

/** The app's own device, in the hands of someone who says yes to everything and walks round whoever they may see. */
export async function startPartner(url: string): Promise<Partner> {
  const glances = new Map<string, { steps: number; end?: Unsubscribe }>();
  let centre: Point = START;
  const device = createDevice(phonePorts(url, () => walkRound(centre)));

  function glance(pairId: string, shareId: string): void {
    const state = glances.get(shareId) ?? { steps: 0 };
    glances.set(shareId, state);
    const step = state.steps++ % LOOK.stepsPerRound;
    if (step === LOOK.fromStep) state.end = device.look(pairId);
    if (step === LOOK.untilStep) state.end?.();
    const position = device.snapshot().looks[pairId]?.reading?.position;
    if (position?.precision === 'exact') centre = position;
  }

  function takeStep(): void {
    const { overview, isSayingYes } = device.snapshot();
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
        device.accept(id, proposal.id, locatesMe(proposal.direction) ? 'exact' : null).catch(() => {});
      }
      if (share && iSeePartner(pair)) glance(id, share.id);
    }
  }

  await connected(device);
  await device.account.signUp({ name: NAME, email: 'robin@example.com', password: randomUUID() });
  await device.refresh();
  const stopWalking = everyStep(takeStep);

  return {
    async invite() {
      // Unused ones would add up to the limit.
      for (const { id } of device.snapshot().overview?.invitations ?? []) device.cancelInvitation(id);
      return (await device.change('create_invitation', { duration_s: 3600, direction: 'both' })).code;
    },
    async redeem(code) {
      const { direction, pair_id } = await device.call('preview_invitation', { code, or_used: true });
      await device.acceptInvitation(code, locatesMe(direction) ? 'exact' : null, pair_id);
    },
    stop() {
      stopWalking();
      device.close();
    },
  };
}
