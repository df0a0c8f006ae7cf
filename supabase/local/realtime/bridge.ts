import type { Server } from 'node:http';
import { type WebSocket, WebSocketServer } from 'ws';
import { z } from 'zod';
import { parseJson } from '../../functions/_shared/parse-json.ts';
import type { VerifyToken } from '../auth/tokens.ts';
import { type Database, query } from '../database/database.ts';
import { addressOf } from '../http/client-address.ts';
import { createTurns } from '../http/turns.ts';
import { type Authorize, serveSocket } from './connection.ts';
import { encodeBroadcast } from './frames.ts';
import { createPlaces } from './places.ts';
import { Subscriptions } from './subscriptions.ts';

const MAX_SOCKETS = { total: 5000, perAddress: 200 };
const TRY_AGAIN_LATER = 1013;
const MAX_FRAME_BYTES = 8 * 1024;
/** supabase-js puts this before every channel name. */
const TOPIC_PREFIX = 'realtime:';

const broadcastSchema = z.object({ topic: z.string(), event: z.string(), payload: z.looseObject({}) });

/** Carries the database's pings to browsers, in place of Supabase Realtime. */
export async function startBridge(
  http: Server,
  database: Database,
  verifyToken: VerifyToken,
  trustProxy: boolean,
): Promise<{ close: () => void }> {
  const sockets = new WebSocketServer({ noServer: true, path: '/realtime/v1/websocket', maxPayload: MAX_FRAME_BYTES });
  const subscriptions = new Subscriptions();
  const places = createPlaces(MAX_SOCKETS);
  // No bound is needed: a socket has one join under way at a time.
  const inTurn = createTurns(2);
  /** Joins whose check is under way. A sign-out that comes in meanwhile must still refuse them. */
  const joining = new Set<{ signInId: string; hasEnded: boolean }>();

  const authorize: Authorize = async (token, topic) => {
    const claims = await verifyToken(token);
    if (typeof claims === 'string' || !topic.startsWith(TOPIC_PREFIX)) return null;
    const join = { signInId: claims.session_id, hasEnded: false };
    joining.add(join);
    const allowed = await inTurn(claims.sub, () =>
      query(database.pool, 'select where local.may_join($1, $2)', [claims, topic.slice(TOPIC_PREFIX.length)]),
    ).finally(() => joining.delete(join));
    return allowed.length > 0 && !join.hasEnded ? claims : null;
  };

  function endSignIn(signInId: string): void {
    for (const join of joining) join.hasEnded ||= join.signInId === signInId;
    for (const listener of subscriptions.find(signInId)) listener.end();
  }

  function welcome(socket: WebSocket, address: string): void {
    const isListening = serveSocket(socket, subscriptions, authorize);
    const leave = places.take({ address, isListening, evict: () => socket.terminate() });
    if (leave) {
      socket.on('close', leave);
    } else {
      socket.close(TRY_AGAIN_LATER);
      socket.terminate();
    }
  }

  function broadcast(notification: string): void {
    const message = broadcastSchema.safeParse(parseJson(notification)).data;
    if (!message) return;
    const topic = TOPIC_PREFIX + message.topic;
    for (const listener of subscriptions.find(topic))
      listener.deliver(encodeBroadcast(topic, message.event, message.payload));
  }

  function dropEveryone(): void {
    for (const socket of sockets.clients) socket.terminate();
  }

  await database.listen(['broadcast', 'signed_out'], {
    onNotification(channel, payload) {
      if (channel === 'broadcast') broadcast(payload);
      else endSignIn(payload);
    },
    // Clients reconnect and refetch, which covers whatever was missed.
    onGap: dropEveryone,
  });

  http.on('upgrade', (request, socket, head) => {
    sockets.handleUpgrade(request, socket, head, (client) => welcome(client, addressOf(request, trustProxy)));
  });

  return {
    close() {
      sockets.close();
      dropEveryone();
    },
  };
}
