import type { Context } from 'hono';
import { parseJson } from '../../functions/_shared/parse-json.ts';

const MAX_DEPTH = 16;

function isTooDeep(value: unknown, depth = 0): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depth >= MAX_DEPTH || Object.values(value).some((inner) => isTooDeep(inner, depth + 1));
}

/** An empty body reads as an empty object. Undefined when it is not JSON, or is nested too deeply. */
export async function readJson(context: Context): Promise<unknown> {
  const value = parseJson((await context.req.text()) || '{}');
  return isTooDeep(value) ? undefined : value;
}

/** PostgreSQL cannot store NUL, nor half of a surrogate pair. */
export function isStorableText(text: string): boolean {
  return text.isWellFormed() && !text.includes('\0');
}
