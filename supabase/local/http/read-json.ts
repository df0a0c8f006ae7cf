import type { IncomingMessage } from 'node:http';
import type { Context, Next } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { parseJson } from '../../functions/_shared/parse-json.ts';
import { nodeSideOf } from './node-side.ts';

const MAX_BODY_BYTES = 64 * 1024;
const MAX_DEPTH = 16;

function tooLarge(): HTTPException {
  const res = Response.json({ code: 'PT413', message: 'too_large' }, { status: 413, headers: { connection: 'close' } });
  return new HTTPException(413, { res });
}

/** Refuses a body whose Content-Length is too large, without waiting for it to arrive. */
export function limitBody(context: Context, next: Next): Promise<void> {
  if (Number(nodeSideOf(context).incoming.headers['content-length']) > MAX_BODY_BYTES) throw tooLarge();
  return next();
}

async function readText(incoming: IncomingMessage): Promise<string> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  // Leaving the loop must not destroy the socket, because the 413 is still to be sent over it.
  for await (const chunk of incoming.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
    bytes += chunk.length;
    if (bytes > MAX_BODY_BYTES) throw tooLarge();
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

function isTooDeep(value: unknown, depth = 0): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depth >= MAX_DEPTH || Object.values(value).some((inner) => isTooDeep(inner, depth + 1));
}

/** An empty body reads as an empty object. Undefined when it is not JSON, or is nested too deeply. */
export async function readJson(context: Context): Promise<unknown> {
  const value = parseJson((await readText(nodeSideOf(context).incoming)) || '{}');
  return isTooDeep(value) ? undefined : value;
}

/** PostgreSQL cannot store NUL, nor half of a surrogate pair. */
export function isStorableText(text: string): boolean {
  return text.isWellFormed() && !text.includes('\0');
}
