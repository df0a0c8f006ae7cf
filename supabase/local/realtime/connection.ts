import type { WebSocket } from 'ws';
import type { Claims } from '../auth/tokens.ts';
import { logFailure } from '../errors.ts';
import { decodeFrame, encodeClose, encodeReply, type Frame } from './frames.ts';
import type { Subscription, Subscriptions } from './subscriptions.ts';

const MAX_UNREAD_BYTES = 64 * 1024;
const MAX_FRAMES_PER_MINUTE = 120;
const MAX_CHANNELS = 4;
const MAX_LISTENERS_PER_PERSON = 32;
/** A hidden tab's heartbeat may come only once a minute. */
const SILENCE_LIMIT_MS = 150_000;
const POLICY_VIOLATION = 1008;

/** The claims of a token that may listen on a topic, or null. */
export type Authorize = (token: string | undefined, topic: string) => Promise<Claims | null>;

/** Serves one socket, whose client can only receive pings. Returns a function that says whether it has joined a channel. */
export function serveSocket(socket: WebSocket, subscriptions: Subscriptions, authorize: Authorize): () => boolean {
  const joined = new Map<string, { join: Frame; subscription: Subscription; expiry: NodeJS.Timeout }>();
  const silence = setTimeout(() => socket.terminate(), SILENCE_LIMIT_MS);
  let allowance = MAX_FRAMES_PER_MINUTE;
  const refill = setInterval(() => (allowance = MAX_FRAMES_PER_MINUTE), 60_000);
  let inOrder = Promise.resolve();

  function send(data: string | Buffer): void {
    // A slow reader is dropped. It refetches when it comes back, so it misses nothing.
    if (socket.bufferedAmount > MAX_UNREAD_BYTES) socket.terminate();
    else socket.send(data);
  }

  function forget(topic: string): void {
    const channel = joined.get(topic);
    if (!channel) return;
    clearTimeout(channel.expiry);
    subscriptions.remove(channel.subscription);
    joined.delete(topic);
  }

  function end(join: Frame): void {
    forget(join.topic);
    send(encodeClose(join));
  }

  /** Returns the reason for a refusal, if any. */
  async function admit(join: Frame, token: string | undefined): Promise<string | undefined> {
    const claims = join.isPrivate ? await authorize(token, join.topic) : null;
    forget(join.topic);
    if (!claims || socket.readyState !== socket.OPEN) return 'Unauthorized';
    if (joined.size >= MAX_CHANNELS) return 'Too many channels';
    // The oldest makes room, so that a person's newest device always gets through.
    const listeners = subscriptions.find(join.topic);
    if (listeners.length >= MAX_LISTENERS_PER_PERSON) listeners[0]?.end();
    const subscription = { topic: join.topic, signInId: claims.session_id, deliver: send, end: () => end(join) };
    subscriptions.add(subscription);
    joined.set(join.topic, {
      join,
      subscription,
      expiry: setTimeout(subscription.end, claims.exp * 1000 - Date.now()),
    });
    return undefined;
  }

  async function handle(frame: Frame): Promise<void> {
    if (socket.readyState !== socket.OPEN) return;
    const join = joined.get(frame.topic)?.join;
    if (frame.event === 'heartbeat') {
      send(encodeReply(frame));
    } else if (frame.event === 'phx_join') {
      send(encodeReply(frame, await admit(frame, frame.token)));
    } else if (frame.event === 'access_token') {
      if (join && (await admit(join, frame.token))) end(join);
    } else if (frame.event === 'phx_leave') {
      send(encodeReply(frame));
      if (join?.joinRef === frame.joinRef) end(join);
    } else {
      send(encodeReply(frame, 'Only the database can send'));
    }
  }

  socket.on('message', (data: Buffer, isBinary) => {
    silence.refresh();
    if (--allowance < 0) return socket.terminate();
    // A client's own broadcasts are binary, and reach nobody.
    if (isBinary) return;
    const frame = decodeFrame(data.toString());
    if (!frame) return socket.close(POLICY_VIOLATION);
    inOrder = inOrder
      .then(() => handle(frame))
      .catch((error: unknown) => {
        logFailure('A Realtime request failed', error);
        socket.terminate();
      });
  });
  for (const control of ['ping', 'pong']) {
    socket.on(control, () => {
      if (--allowance < 0) socket.terminate();
    });
  }
  socket.on('error', () => socket.terminate());
  socket.on('close', () => {
    clearTimeout(silence);
    clearInterval(refill);
    for (const topic of joined.keys()) forget(topic);
  });
  return () => joined.size > 0;
}
