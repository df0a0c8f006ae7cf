// A backup is gzipped lines of JSON: a header, and then batches of rows, parents before children.
// Every later Samen must restore it, so a change here needs a new format number beside this one.
import { z } from 'zod';

export const FORMAT = 1;

export const headerSchema = z.object({
  samen_backup: z.number(),
  created_at: z.iso.datetime(),
  /** The rows fit the tables as these migrations leave them. */
  migrations: z.array(z.string()),
});

export const batchSchema = z.object({
  table: z.string().regex(/^(auth\.(users|identities)|private\.\w+)$/),
  rows: z.array(z.record(z.string(), z.unknown())).min(1),
});

export type Header = z.infer<typeof headerSchema>;
export type Batch = z.infer<typeof batchSchema>;
