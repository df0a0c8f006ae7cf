import * as z from 'zod/mini';

const OPEN_STREET_MAP = {
  kind: 'url',
  url: 'https://tile.openstreetmap.org/{z}/{x}/{y}.png',
  attribution: '© <a href="https://www.openstreetmap.org/copyright">OpenStreetMap</a> contributors',
} as const;

/**
 * Read at start rather than at build time, so that one build runs on any server.
 * Never stored: an old copy could name a tile host that the operator has since dropped.
 */
export const configSchema = z.object({
  supabaseUrl: z.nullish(z.string()),
  supabaseKey: z.string(),
  /** Where other people reach the app, if not where this page came from. */
  publicUrl: z.nullish(z.string()),
  /** The server made its own certificate, which only a browser can be told to accept. */
  ownCertificate: z.optional(z.boolean()),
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

/** The server's address for another device or app, to which `localhost` means nothing. */
export function publicServerUrl(config: Config, origin: string): string {
  return config.supabaseUrl ?? config.publicUrl ?? origin;
}
