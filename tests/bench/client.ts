// The same requests as supabase-js makes, with less work on this side: it shares the cores with the server.
import { Agent, request } from 'node:http';
import { openSocket } from '../support/socket.ts';
import type { Member } from './seed.ts';

type Reachable = { url: string };
const agent = new Agent({ keepAlive: true, timeout: 60_000 });

export function call({ url }: Reachable, { token }: Pick<Member, 'token'>, name: string, args: object = {}) {
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
  return new Promise<ReturnType<typeof JSON.parse>>((resolve, reject) => {
    request(`${url}/rest/v1/rpc/${name}`, { method: 'POST', headers, agent }, (response) => {
      let body = '';
      response.on('data', (chunk) => (body += chunk));
      response.on('end', () =>
        response.statusCode === 200 ? resolve(JSON.parse(body)) : reject(new Error(`${name}: ${body}`)),
      );
    })
      .on('error', reject)
      .end(JSON.stringify(args));
  });
}

export async function listen(site: Reachable, who: Member, onMoved = () => {}) {
  const address = Buffer.from(who.id.slice(0, 8), 'hex').join('.');
  const channel = await openSocket(site, { 'x-forwarded-for': address });
  if ((await channel.join(who)) !== 'ok') throw new Error('A join was refused.');
  channel.socket.on('message', (data: Buffer, isBinary) => isBinary && data.includes('moved') && onMoved());
  return channel;
}
