import type { Context } from 'hono';
import { parseJson } from '../../functions/_shared/parse-json.ts';

/** An empty body reads as an empty object. */
export async function readJson(context: Context): Promise<unknown> {
  return parseJson((await context.req.text()) || '{}');
}

/** PostgreSQL cannot store NUL, nor half of a surrogate pair. */
export function isStorableText(text: string): boolean {
  return text.isWellFormed() && !text.includes('\0');
}
