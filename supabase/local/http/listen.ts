import { once } from 'node:events';
import { createServer, type RequestListener, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import type { Hono } from 'hono';
import { errorCode, StartupError } from '../errors.ts';
import type { Settings } from '../settings.ts';

const DRAIN_MS = 3000;

export interface HttpListener {
  http: Server;
  url: string;
  serve(app: Hono): void;
  close: () => Promise<void>;
}

const stillStarting: RequestListener = (_request, response) => {
  response.writeHead(503, { 'retry-after': '2', refresh: '2', 'content-type': 'text/plain; charset=utf-8' });
  response.end('Samen is starting…\n');
};

function explain(error: unknown, { host, port }: Settings): StartupError {
  const code = errorCode(error);
  if (code === 'EADDRINUSE') return new StartupError(`Port ${port} is in use. Choose another with --port.`);
  if (code === 'EACCES') return new StartupError(`Port ${port} needs more rights. Choose one above 1023 with --port.`);
  return new StartupError(`Cannot listen on "${host}" (${code}). Check --host.`);
}

function urlOf({ address, family, port }: AddressInfo): string {
  if (address === '0.0.0.0' || address === '::') return `http://localhost:${port}`;
  return `http://${family === 'IPv6' ? `[${address}]` : address}:${port}`;
}

export async function listen(settings: Settings): Promise<HttpListener> {
  let handle = stillStarting;
  // Longer than the 30 s between an unwatched sender's fixes, so that each needs no new connection.
  const http = createServer({ keepAliveTimeout: 65_000, requestTimeout: 30_000 }, (...call) => handle(...call));
  await once(http.listen(settings.port, settings.host), 'listening').catch((error: unknown) => {
    throw explain(error, settings);
  });
  return {
    http,
    url: urlOf(http.address() as AddressInfo),
    serve(app) {
      const listener = getRequestListener(app.fetch, { overrideGlobalObjects: false });
      handle = (...call) => void listener(...call);
    },
    async close() {
      if (!http.listening) return;
      const idle = setInterval(() => http.closeIdleConnections(), 20);
      const deadline = setTimeout(() => http.closeAllConnections(), DRAIN_MS);
      await once(http.close(), 'close');
      clearInterval(idle);
      clearTimeout(deadline);
    },
  };
}
