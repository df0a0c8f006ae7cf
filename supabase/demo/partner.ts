import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { createClient } from '@supabase/supabase-js';
import WebSocket from 'ws';
import { z } from 'zod';
import { PUBLIC_KEY } from '../local/auth/tokens.ts';

const NAME = 'Robin (simulated)';
const STEP_MS = 1000;
const WALK_RADIUS_M = 180;
const WALK_SPEED_M_PER_S = 1.5;
const METRES_PER_DEGREE = 111_195;
/** Often enough to show the sign, and seldom enough that it goes away again. */
const LOOK_EVERY_STEPS = 180;
/** Where page.js puts the visitor. */
const START = { lat: 52.0907, lon: 5.1214 };

const overviewSchema = z.object({
  pairs: z.array(
    z.object({
      id: z.string(),
      proposal: z.object({ id: z.string(), by_me: z.boolean() }).nullable(),
      share: z.object({ id: z.string(), live: z.boolean(), direction: z.string() }).nullable(),
    }),
  ),
});
const readingSchema = z.object({
  position: z.object({ lat: z.number(), lon: z.number(), precision: z.string() }).nullable(),
});

export interface Partner {
  invite(): Promise<string>;
  redeem(code: string): Promise<void>;
  stop(): Promise<void>;
}

/** An ordinary account that says yes to everything and walks round whoever it may see. */
export async function startPartner(url: string): Promise<Partner> {
  const client = createClient(url, PUBLIC_KEY, {
    auth: { persistSession: false },
    realtime: { transport: WebSocket as never },
  });
  const stepsByShare = new Map<string, number>();
  const stopping = new AbortController();
  let centre = START;

  async function call(name: string, args: object = {}): Promise<unknown> {
    const { data, error } = await client.rpc(name, args);
    if (error) throw new Error(error.message);
    return data;
  }

  async function glance(pairId: string, shareId: string): Promise<void> {
    const step = stepsByShare.get(shareId) ?? 0;
    stepsByShare.set(shareId, step + 1);
    if (step % LOOK_EVERY_STEPS !== 3) return;
    await call('open_look', { pair_id: pairId });
    const { position } = readingSchema.parse(await call('read_position', { pair_id: pairId }));
    if (position?.precision === 'exact') centre = position;
  }

  async function takeStep(): Promise<void> {
    for (const { id, proposal, share } of overviewSchema.parse(await call('get_overview')).pairs) {
      if (proposal && !proposal.by_me)
        await call('accept_share', { proposal_id: proposal.id, precision_level: 'exact' });
      if (share?.live && share.direction !== 'mine') await glance(id, share.id);
    }
    const angle = ((performance.now() / 1000) * WALK_SPEED_M_PER_S) / WALK_RADIUS_M;
    const radius = WALK_RADIUS_M / METRES_PER_DEGREE;
    await call('publish_position', {
      lat: centre.lat + radius * Math.cos(angle),
      lon: centre.lon + (radius * Math.sin(angle)) / Math.cos((centre.lat * Math.PI) / 180),
      accuracy_m: 12,
    });
  }

  async function walk(): Promise<void> {
    while (!stopping.signal.aborted) {
      // A step fails when the visitor stops or withdraws in the middle of it.
      await takeStep().catch(() => {});
      await sleep(STEP_MS);
    }
  }

  await client.auth.signUp({ email: 'robin@example.com', password: randomUUID() });
  await call('set_profile', { display_name: NAME });
  const walking = walk();
  let lastInvitationId: string | undefined;

  return {
    async invite() {
      // Unused ones would add up to the limit.
      await call('cancel_invitation', { invitation_id: lastInvitationId }).catch(() => {});
      const invitation = z
        .object({ id: z.string(), code: z.string() })
        .parse(await call('create_invitation', { duration_s: 3600 }));
      lastInvitationId = invitation.id;
      return invitation.code;
    },
    async redeem(code) {
      await call('redeem_invitation', { code, precision_level: 'exact' });
    },
    stop() {
      stopping.abort();
      return walking;
    },
  };
}
