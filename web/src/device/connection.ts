import * as z from 'zod/mini';
import { backoffMs } from '../lib/backoff.ts';
import { ApiError, unreachable } from './api-error.ts';
import { type Auth, createAuth } from './auth.ts';
import { type Arguments, type CallAs, type CallName, calls, type Reply } from './calls.ts';
import { type Config, configSchema } from './config.ts';
import type { Ports } from './ports.ts';

export const TIMEOUT_MS = 15_000;
const MAX_CONFIG_RETRY_MS = 8000;

const refusal = z.object({ message: z.string(), hint: z.nullish(z.string()) });

export interface Backend {
  config: Config;
  url: string;
  auth: Auth;
}

/** `args` may be a function, which runs at the last moment before sending and may throw to send nothing. */
export type Request = <Name extends CallName>(
  name: Name,
  args: Arguments<Name> | (() => Arguments<Name>),
  options?: { tappedAt?: string | null; signal?: AbortSignal },
) => Promise<Reply<Name>>;

export interface Connection {
  /** Null until the server has said how it is set up. */
  backend: () => Backend | null;
  hasFailedToConnect: () => boolean;
  /** Whether this device has no network, as opposed to a server that does not answer. */
  isOffline: () => boolean;
  /** Requests that go out as this sign-in or not at all. */
  requestAs: (signInId: string) => Request;
  callAs: CallAs;
  close: () => void;
}

/** Null for an empty reply, and undefined for one that is cut off or is not JSON. */
async function jsonOf(response: Response): Promise<unknown> {
  try {
    return JSON.parse((await response.text()) || 'null');
  } catch {
    return undefined;
  }
}

/** The way to the server: its configuration, and single requests. Nothing here queues or repeats a call. */
export function createConnection({ transport, storage, clock }: Ports, onChange: () => void): Connection {
  let backend: Backend | null = null;
  let hasFailedToConnect = false;
  let connecting = new AbortController();
  let isOffline = false;
  let disconnections = 0;

  function setOffline(value: boolean): void {
    if (value === isOffline) return;
    isOffline = value;
    onChange();
  }

  /** An answer outranks the platform's word on the network, because a server on this computer needs none. */
  async function send(...request: Parameters<typeof fetch>): Promise<Response> {
    const before = disconnections;
    try {
      const response = await transport.fetch(...request);
      setOffline(!transport.isOnline() && disconnections > before);
      return response;
    } catch (error) {
      setOffline(!transport.isOnline());
      throw error;
    }
  }

  async function inTime<Result>(work: (signal: AbortSignal) => Promise<Result>, outer?: AbortSignal): Promise<Result> {
    const limit = new AbortController();
    const end = (): void => limit.abort();
    const ended = new Promise<never>((_, reject) =>
      limit.signal.addEventListener('abort', () => reject(unreachable())),
    );
    const cancelTimer = clock.after(TIMEOUT_MS, end);
    outer?.addEventListener('abort', end);
    try {
      return await Promise.race([work(limit.signal), ended]);
    } finally {
      cancelTimer();
      outer?.removeEventListener('abort', end);
    }
  }

  const sendInTime: typeof fetch = (input, init) =>
    inTime(async (signal) => {
      const response = await send(input, { ...init, signal });
      // A reply can also stall halfway.
      await response.clone().arrayBuffer();
      return response;
    });

  async function fetchConfig(): Promise<Config> {
    const response = await sendInTime(`${transport.origin}/config.json`).catch(() => null);
    const config = configSchema.safeParse(await response?.json().catch(() => null));
    if (!config.success) throw unreachable();
    return config.data;
  }

  async function connect(retries = 0): Promise<void> {
    connecting.abort();
    const { signal } = (connecting = new AbortController());
    const config = await fetchConfig().catch(() => null);
    if (signal.aborted) return;
    if (!config) {
      const cancel = clock.after(Math.min(backoffMs(retries), MAX_CONFIG_RETRY_MS), () => void connect(retries + 1));
      signal.addEventListener('abort', cancel);
      hasFailedToConnect = true;
      return onChange();
    }
    const url = (config.supabaseUrl ?? transport.origin).replace(/\/$/, '');
    const auth = createAuth({ url, key: config.supabaseKey, fetch: sendInTime, storage, wallMs: clock.wallMs });
    backend = { config, url, auth };
    onChange();
  }

  function requester(getToken: (auth: Auth) => Promise<string>, onRefused: (auth: Auth, key: string) => void): Request {
    return (name, args, { tappedAt, signal: outer } = {}) =>
      inTime(async (signal) => {
        if (!backend) throw unreachable();
        const { config, url, auth } = backend;
        const token = await getToken(auth);
        if (signal.aborted) throw unreachable();
        const { effect, reply, rpc = name } = calls[name];
        // These must still arrive when the page is closed straight after.
        const keepalive = effect === 'narrows' || name === 'close_look' || name === 'arrive';
        const body = { ...(typeof args === 'function' ? args() : args), ...(tappedAt && { tapped_at: tappedAt }) };
        const response = await send(`${url}/rest/v1/rpc/${rpc}`, {
          method: 'POST',
          headers: { apikey: config.supabaseKey, Authorization: `Bearer ${token}`, 'Content-Type': 'application/json' },
          body: JSON.stringify(body),
          keepalive,
          signal,
        }).catch(() => Promise.reject(unreachable()));
        const { ok, status } = response;
        const data = await jsonOf(response);
        if (ok) {
          // Anything else is not Samen's answer: a hotspot's login page, say.
          const parsed = reply.safeParse(data);
          if (data === undefined || !parsed.success) throw unreachable();
          return parsed.data;
        }
        const error = refusal.safeParse(data).data;
        // A proxy's 404 says nothing of the call, and must not end the delivery of a Stop.
        if (status === 404 && !error) throw unreachable();
        const { message = 'unknown', hint } = error ?? {};
        if (status === 401) onRefused(auth, message);
        throw new ApiError(message, status, hint);
      }, outer);
  }

  const stopListening = transport.onChange(() => {
    if (!transport.isOnline()) disconnections += 1;
    else if (!backend) void connect();
    setOffline(!transport.isOnline());
  });
  void connect();

  return {
    backend: () => backend,
    hasFailedToConnect: () => hasFailedToConnect && !backend,
    isOffline: () => isOffline,
    requestAs: (signInId) =>
      requester(
        async (auth) => {
          const token = await auth.token();
          if (token === null || auth.current()?.signInId !== signInId) throw new ApiError('signed_out', 401);
          return token;
        },
        (auth, key) => {
          if (key === 'signed_out') return auth.forget(signInId);
          // The token ran out sooner than this device's clock expected. The next try has a new one.
          auth.renew();
          throw unreachable();
        },
      ),
    callAs: (token, name, args) =>
      requester(
        () => Promise.resolve(token),
        () => {},
      )(name, args),
    close() {
      connecting.abort();
      stopListening();
      backend?.auth.close();
    },
  };
}
