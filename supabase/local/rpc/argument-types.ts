import { z } from 'zod';
import { isStorableText } from '../http/read-json.ts';

const text = z.string().refine(isStorableText);

/** PostgREST takes a number in quotes too. */
function numeric(schema: z.ZodNumber): z.ZodType {
  return z.union([
    schema,
    z
      .string()
      .regex(/^-?\d+(\.\d+)?$/)
      .transform(Number)
      .pipe(schema),
  ]);
}

/** ISO 8601 or PostgreSQL's own way of writing it, within the years and offsets that PostgreSQL takes. */
const timestamp = z
  .string()
  .transform((written) => written.replace(' ', 'T').replace(/(T.+[+-]\d\d):?(\d\d)?$/, withMinutes))
  .pipe(z.union([z.iso.datetime({ offset: true, local: true }), z.iso.date(), z.enum(['infinity', '-infinity'])]))
  .refine((written) => written.length <= 40 && !/^0000|T.+[+-](1[6-9]|2\d):\d\d$/.test(written));

function withMinutes(_match: string, upToHours: string, minutes = '00'): string {
  return `${upToHours}:${minutes}`;
}

function isStorableJson(value: unknown): boolean {
  if (typeof value === 'string') return isStorableText(value);
  if (typeof value === 'number') return Number.isFinite(value);
  return typeof value !== 'object' || value === null || Object.entries(value).flat().every(isStorableJson);
}

// Written out here, because the driver would send a JSON array as a PostgreSQL array, and a string without its quotes.
const json = z
  .unknown()
  .refine(isStorableJson)
  .transform((value) => JSON.stringify(value));

const SCALARS: Record<string, z.ZodType> = {
  text,
  uuid: z.guid(),
  boolean: z.union([z.boolean(), z.enum(['true', 'false'])]),
  integer: numeric(z.int32()),
  bigint: numeric(z.int()),
  'double precision': numeric(z.number()),
  'timestamp with time zone': timestamp,
  json,
  jsonb: json,
};

/**
 * For each PostgreSQL type, which JSON values it takes and what the driver is given for them.
 * Values are checked before they are sent, because a failed cast would put the value in PostgreSQL's log.
 */
export const ARGUMENT_TYPES = new Map<string, z.ZodType>(
  Object.entries(SCALARS).flatMap(([type, schema]): [string, z.ZodType][] => [
    [type, schema.nullable()],
    [`${type}[]`, z.array(schema.nullable()).nullable()],
  ]),
);
