import { once } from 'node:events';
import WebSocket from 'ws';

/** A bare socket to the Realtime bridge, for what supabase-js would never send. */
export async function openSocket(server: { url: string }, headers: Record<string, string> = {}) {
  const socket = new WebSocket(`${server.url.replace('http', 'ws')}/realtime/v1/websocket?vsn=2.0.0`, { headers });
  const events: string[] = [];
  const replies = new Map<string, (status: string) => void>();
  const closed = new Promise<number>((resolve) => socket.on('close', resolve));
  socket.on('error', () => {});
  socket.on('message', (data: Buffer, isBinary) => {
    const [, ref, , event = 'broadcast', payload] = isBinary ? [] : JSON.parse(data.toString());
    events.push(event);
    if (event === 'phx_reply') replies.get(ref)?.(payload.status);
  });
  await once(socket, 'open');

  /** The status of the reply, or `closed`. */
  function ask(topic: string, event: string, payload: object = {}) {
    const ref = `ask ${replies.size}`;
    const reply = new Promise<string>((resolve) => replies.set(ref, resolve));
    socket.send(JSON.stringify(['1', ref, topic, event, payload]));
    return Promise.race([reply, closed.then(() => 'closed')]);
  }

  return {
    socket,
    events,
    closed,
    ask,
    heartbeat: () => ask('phoenix', 'heartbeat'),
    join: ({ id, token }: { id: string; token: string }) =>
      ask(`realtime:user:${id}`, 'phx_join', { access_token: token, config: { private: true } }),
  };
}
