import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { parseJson } from '../../functions/_shared/parse-json.ts';
import { isStorableText } from '../http/read-json.ts';

// Version 2.0.0 of Supabase's Realtime protocol, as far as listening to broadcasts needs it.

const ref = z.string().max(32).nullable();
const frameSchema = z.tuple([
  ref,
  ref,
  z.string().max(200).refine(isStorableText),
  z.string(),
  z.object({
    access_token: z.string().nullish(),
    config: z.object({ private: z.boolean().optional() }).optional(),
  }),
]);

export interface Frame {
  joinRef: string | null;
  ref: string | null;
  topic: string;
  event: string;
  token?: string;
  isPrivate: boolean;
}

export function decodeFrame(text: string): Frame | null {
  const parsed = frameSchema.safeParse(parseJson(text));
  if (!parsed.success) return null;
  const [joinRef, frameRef, topic, event, payload] = parsed.data;
  return {
    joinRef,
    ref: frameRef,
    topic,
    event,
    token: payload.access_token ?? undefined,
    isPrivate: payload.config?.private === true,
  };
}

export function encodeReply({ joinRef, ref: frameRef, topic }: Frame, refusal?: string): string {
  const payload = refusal ? { status: 'error', response: { reason: refusal } } : { status: 'ok', response: {} };
  return JSON.stringify([joinRef, frameRef, topic, 'phx_reply', payload]);
}

export function encodeClose({ joinRef, topic }: Frame): string {
  return JSON.stringify([joinRef, joinRef, topic, 'phx_close', {}]);
}

const BROADCAST_KIND = 4;
const JSON_ENCODING = 1;

export function encodeBroadcast(topic: string, event: string, payload: object): Buffer {
  const id = randomUUID();
  const labels = [topic, event, JSON.stringify({ id })].map((label) => Buffer.from(label));
  const header = Buffer.from([BROADCAST_KIND, ...labels.map((label) => label.length), JSON_ENCODING]);
  return Buffer.concat([header, ...labels, Buffer.from(JSON.stringify({ ...payload, id }))]);
}
