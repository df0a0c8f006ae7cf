import type * as z from 'zod/mini';
import type { DeviceStorage } from './ports.ts';

/** Null when the key is missing or damaged. */
export function readStored<Value>(storage: DeviceStorage, key: string, schema: z.ZodMiniType<Value>): Value | null {
  try {
    return schema.parse(JSON.parse(storage.get(key) ?? ''));
  } catch {
    return null;
  }
}

/** Not `randomUUID()`, which a page on plain HTTP lacks. */
export function newId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join('-');
}
