// The network between one browser and the real server, under a test's control.
import WebSocket from 'ws';
import type { Transport } from '../../web/src/device/ports.ts';
import { createListeners } from '../../web/src/lib/listeners.ts';
import type { ScriptedClock } from './device-ports.ts';

export interface Sent {
  /** The last part of the path: `stop_share`, `token`, `config.json`. */
  name: string;
  url: string;
  args: Record<string, unknown>;
  keepalive: boolean;
  /** Hands the request to the server, each time that it is called, even if the device has given up on it. */
  forward: () => Promise<Response>;
}

/** Gives the reply that the device gets. To throw is to lose the connection. */
type Handler = (sent: Sent) => Response | Promise<Response>;
type Which = string | ((sent: Sent) => boolean);
/** A lost or late `reply` means that the server has done what was asked. */
type Leg = 'request' | 'reply';

export const lost = () => new TypeError('fetch failed');

function toSent(input: Parameters<typeof fetch>[0], init: RequestInit = {}): Sent {
  const url = input instanceof Request ? input.url : String(input);
  return {
    name: new URL(url).pathname.split('/').at(-1) ?? '',
    url,
    args: typeof init.body === 'string' ? JSON.parse(init.body) : {},
    keepalive: init.keepalive ?? false,
    async forward() {
      const response = await fetch(url, { ...init, signal: null });
      const body = await response.arrayBuffer();
      return new Response(body.byteLength > 0 ? body : null, response);
    },
  };
}

export function scriptedNetwork(origin: string, clock: ScriptedClock) {
  const rules = new Set<{ which: Which; handler: Handler; left: number }>();
  const sockets = new Set<WebSocket>();
  const changes = createListeners();
  const record: Sent[] = [];
  let isOnline = true;
  let areRepliesSpared = false;
  let arePingsLost = false;

  const matches = (which: Which, sent: Sent) => (typeof which === 'string' ? sent.name === which : which(sent));

  /** Takes over the next `times` matching requests, until the result is called. The oldest rule goes first. */
  function intercept(which: Which, handler: Handler, { times = 1 } = {}) {
    const rule = { which, handler, left: times };
    rules.add(rule);
    return () => void rules.delete(rule);
  }

  async function carry(sent: Sent) {
    record.push(sent);
    const rule = [...rules].find(({ which, left }) => left > 0 && matches(which, sent));
    if (rule) rule.left -= 1;
    const response = await (rule ? rule.handler(sent) : sent.forward());
    if (!isOnline && !areRepliesSpared) throw lost();
    return response;
  }

  async function waitOn(leg: Leg, sent: Sent, wait: () => Promise<unknown>) {
    if (leg === 'request') await wait();
    const response = await sent.forward();
    if (leg === 'reply') await wait();
    return response;
  }

  function forTab(isOpen: () => boolean): Transport {
    class Socket extends WebSocket {
      constructor(address: string, protocols?: string[]) {
        super(address, protocols);
        sockets.add(this);
        this.on('error', () => {}).on('close', () => sockets.delete(this));
        if (!isOnline || !isOpen()) this.terminate();
      }

      override emit(event: string, ...args: unknown[]) {
        const isLost = arePingsLost && event === 'message' && /changed|moved/.test(String(args[0]));
        return !isLost && super.emit(event, ...args);
      }
    }

    return {
      origin,
      fetch: (input, init) =>
        new Promise((resolve, reject) => {
          if (!isOnline || !isOpen() || init?.signal?.aborted) return reject(lost());
          init?.signal?.addEventListener('abort', () => reject(init.signal?.reason));
          carry(toSent(input, init)).then(resolve, reject);
        }),
      webSocket: Socket as never,
      isOnline: () => isOnline,
      onChange: changes.add,
    };
  }

  return {
    /** What has left the browser, oldest first, whether or not it arrived. Nothing leaves while offline. */
    sent: (which: Which = () => true) => record.filter((sent) => matches(which, sent)),
    clearSent: () => void record.splice(0),
    /** With `sparesReplies`, those that are on their way still arrive. */
    setOnline(value: boolean, { sparesReplies = false } = {}) {
      isOnline = value;
      areRepliesSpared = sparesReplies;
      if (!value) for (const socket of sockets) socket.terminate();
      changes.tell();
    },
    losePings(value = true) {
      arePingsLost = value;
    },
    intercept,
    drop: (which: Which, leg: Leg = 'request', options?: { times: number }) =>
      intercept(which, (sent) => waitOn(leg, sent, () => Promise.reject(lost())), options),
    /** By the browser's clock. */
    delay: (which: Which, delayMs: number, leg: Leg = 'request', options?: { times: number }) =>
      intercept(which, (sent) => waitOn(leg, sent, () => new Promise<void>((go) => clock.after(delayMs, go))), options),
    /** The server gets the request twice, and the device gets the second reply. */
    repeat: (which: Which, options?: { times: number }) =>
      intercept(which, (sent) => sent.forward().then(sent.forward), options),
    /** Keeps the next matching request, or its reply, waiting. `release` settles once the server has answered it. */
    hold(which: Which, leg: Leg = 'request') {
      let onReached: (sent: Sent) => void;
      let letGo: () => void;
      const reached = new Promise<Sent>((resolve) => (onReached = resolve));
      const released = new Promise<void>((resolve) => (letGo = resolve));
      let reply: Promise<Response> | undefined;
      intercept(which, (sent) => (reply = waitOn(leg, sent, () => (onReached(sent), released))));
      return {
        reached,
        async release() {
          letGo();
          await reached;
          await reply;
        },
      };
    },
    forTab,
  };
}
