import type { Server } from 'node:http';
import { WebSocketServer } from 'ws';
import { z } from 'zod';
import { parseJson } from '../../functions/_shared/parse-json.ts';
import type { VerifyToken } from '../auth/tokens.ts';
import { type Database, query } from '../database/database.ts';
import { type Authorize, serveSocket } from './connection.ts';
import { encodeBroadcast } from './frames.ts';
import { Subscriptions } from './subscriptions.ts';

const MAX_SOCKETS = 5000;
const MAX_FRAME_BYTES = 8 * 1024;
/** supabase-js puts this before every channel name. */
const TOPIC_PREFIX = 'realtime:';

const broadcastSchema = z.object({ topic: z.string(), event: z.string(), payload: z.looseObject({}) });

/** Carries the database's pings to browsers, in place of Supabase Realtime. */
export async function startBridge(
  http: Server,
  database: Database,
  verifyToken: VerifyToken,
): Promise<{ close: () => void }> {
  const sockets = new WebSocketServer({ noServer: true, path: '/realtime/v1/websocket', maxPayload: MAX_FRAME_BYTES });
  const subscriptions = new Subscriptions();

  const authorize: Authorize = async (token, topic) => {
    const claims = await verifyToken(token);
    if (typeof claims === 'string' || !topic.startsWith(TOPIC_PREFIX)) return null;
    const allowed = await query(database.pool, 'select where local.may_join($1, $2)', [
      claims,
      topic.slice(TOPIC_PREFIX.length),
    ]);
    return allowed.length > 0 ? claims : null;
  };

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
      else for (const listener of subscriptions.find(payload)) listener.end();
    },
    // Clients reconnect and refetch, which covers whatever was missed.
    onGap: dropEveryone,
  });

  http.on('upgrade', (request, socket, head) => {
    if (sockets.clients.size >= MAX_SOCKETS) socket.destroy();
    else sockets.handleUpgrade(request, socket, head, (client) => serveSocket(client, subscriptions, authorize));
  });

  return {
    close() {
      sockets.close();
      dropEveryone();
    },
  };
}
