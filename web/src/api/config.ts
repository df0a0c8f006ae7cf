import * as z from 'zod/mini';
import { noteRequest } from './connection.ts';

const TIMEOUT_MS = 15_000;

const OPEN_STREET_MAP = {
  kind: 'url',
  url: 'https://tile.openstreetmap.org/{z}/{x}/{y}.png',
  attribution: '© <a href="https://www.openstreetmap.org/copyright">OpenStreetMap</a> contributors',
} as const;

const configSchema = z.object({
  supabaseUrl: z.nullish(z.string()),
  supabaseKey: z.string(),
  /** Where other people reach the app, if not where this page came from. */
  publicUrl: z.nullish(z.string()),
  tiles: z.prefault(
    z.discriminatedUnion('kind', [
      z.object({
        kind: z.literal('url'),
        url: z.string(),
        attribution: z.prefault(z.string(), ''),
      }),
      z.object({
        kind: z.literal('pmtiles'),
        url: z.string(),
        attribution: z.prefault(z.string(), OPEN_STREET_MAP.attribution),
        maxZoom: z.prefault(z.number(), 15),
      }),
      z.object({ kind: z.literal('none') }),
    ]),
    OPEN_STREET_MAP,
  ),
  operator: z.prefault(z.nullable(z.string()), null),
  mail: z.prefault(z.boolean(), false),
  signups: z.prefault(z.enum(['open', 'invited', 'closed']), 'open'),
});

export type Config = z.infer<typeof configSchema>;

/**
 * Read at start rather than at build time, so that one build runs on any server.
 * Never kept: an old copy could name a tile host that the operator has since dropped.
 */
export async function fetchConfig(): Promise<Config> {
  const noteEnd = noteRequest();
  const response = await fetch('/config.json', { signal: AbortSignal.timeout(TIMEOUT_MS) }).catch((error: unknown) => {
    noteEnd(false);
    throw error;
  });
  noteEnd(true);
  return configSchema.parse(await response.json());
}
