import { once } from 'node:events';
import { createServer, type RequestListener, type Server } from 'node:http';
import { createServer as createHttpsServer } from 'node:https';
import type { AddressInfo, Socket } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import type { Hono } from 'hono';
import { errorCode, StartupError } from '../errors.ts';
import { keepCertificate } from '../https/keep-certificate.ts';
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

function urlOf(scheme: string, { address, family, port }: AddressInfo): string {
  if (address === '0.0.0.0' || address === '::') return `${scheme}://localhost:${port}`;
  return `${scheme}://${family === 'IPv6' ? `[${address}]` : address}:${port}`;
}

export async function listen(settings: Settings, report: (progress: string) => void): Promise<HttpListener> {
  let handle = stillStarting;
  // Longer than the 30 s between an unwatched sender's fixes, so that each needs no new connection.
  const options = { keepAliveTimeout: 65_000, requestTimeout: 30_000 };
  const https = settings.lan || settings.tls ? createHttpsServer({ ...options, handshakeTimeout: 30_000 }) : undefined;
  const http: Server = https ?? createServer(options);
  http.on('request', (...call) => handle(...call));
  // closeAllConnections misses those that are still in their TLS handshake.
  const sockets = new Set<Socket>();
  http.on('connection', (socket) => sockets.add(socket.once('close', () => sockets.delete(socket))));
  await once(http.listen(settings.port, settings.host), 'listening').catch((error: unknown) => {
    throw explain(error, settings);
  });
  const stopRenewing =
    https &&
    (await keepCertificate(https, settings, report).catch((error: unknown) => {
      http.close();
      throw error;
    }));
  return {
    http,
    url: urlOf(https ? 'https' : 'http', http.address() as AddressInfo),
    serve(app) {
      const listener = getRequestListener(app.fetch, { overrideGlobalObjects: false });
      handle = (...call) => void listener(...call);
    },
    async close() {
      await stopRenewing?.();
      if (!http.listening) return;
      const idle = setInterval(() => http.closeIdleConnections(), 20);
      const deadline = setTimeout(() => sockets.forEach((socket) => socket.destroy()), DRAIN_MS);
      await once(http.close(), 'close');
      clearInterval(idle);
      clearTimeout(deadline);
    },
  };
}
