import { z } from 'zod';
import { parseJson } from '../_shared/parse-json.ts';

/** The arguments of `track_position`. Whatever else a tracker app sends is not kept. */
export type Report = { key: string; alarm: boolean } & (z.infer<typeof fixSchema> | typeof NO_FIX);

export interface Post {
  authorization: string | null;
  query: string;
  body: string;
}

/** A post's values under common names, not yet checked. */
interface Fields {
  key: unknown;
  alarm?: unknown;
  /** Left out when the app itself says that its position is made up, invalid, or older than its date. */
  fix?: Record<keyof typeof NO_FIX, unknown>;
}

const NO_FIX = { lat: null, lon: null, accuracy_m: null, taken_at_ms: null };
/** Seconds pass this in the year 5138, and milliseconds passed it in 1973. */
const FIRST_IN_MILLISECONDS = 1e11;

// `Number` alone would read "" as 0 and "0x30" as 48.
const decimal = z.string().regex(/^[+-]?\d+(\.\d+)?(e[+-]?\d+)?$/i);
const number = z.union([z.number(), z.string().trim().pipe(decimal).transform(Number)]).pipe(z.number());
const object = z.record(z.string(), z.unknown()).catch({});

const keySchema = z
  .string()
  .trim()
  .toLowerCase()
  .regex(/^[0-9a-f]{32}$/);

const fixSchema = z.object({
  lat: number,
  lon: number,
  // The apps send 0 or -1 when they do not know.
  accuracy_m: number.pipe(z.number().positive()).nullable().catch(null),
  // Required, and with its zone: only its time can show that a fix was not taken during a pause.
  taken_at_ms: z.union([
    number.transform((time) => (time < FIRST_IN_MILLISECONDS ? time * 1000 : time)).pipe(z.number()),
    z.iso.datetime({ offset: true }).transform(Date.parse),
  ]),
});

function matches(value: unknown, pattern: RegExp): boolean {
  return ['string', 'number', 'boolean'].includes(typeof value) && pattern.test(String(value).trim());
}

function isReal({ mock, valid }: Record<string, unknown>): boolean {
  return !matches(mock, /^(true|1)$/i) && (valid === undefined || matches(valid, /^(true|1)$/i));
}

function basicPassword(authorization: string | null): string | undefined {
  try {
    return atob(/^basic (.+)$/i.exec(authorization ?? '')?.[1] ?? '')
      .split(':')
      .at(-1);
  } catch {
    return undefined;
  }
}

/**
 * Whether an OwnTracks position is an old one under a new time. The triggers `l` and `L` mean "last known".
 * Old iOS versions did the same in a ping (`p`); those that send `created_at` or `m` give the fix's own time.
 */
function isRedated({ t: trigger, created_at, m: mode }: Record<string, unknown>): boolean {
  return trigger === 'l' || trigger === 'L' || (trigger === 'p' && created_at === undefined && mode === undefined);
}

function fromOwnTracks(message: Record<string, unknown>, authorization: string | null): Fields {
  const key = basicPassword(authorization);
  // Waypoints and transitions have coordinates too, which can be those of a region that someone drew.
  if (message._type !== 'location' || isRedated(message) || !isReal(message)) return { key };
  return { key, fix: { lat: message.lat, lon: message.lon, accuracy_m: message.acc, taken_at_ms: message.tst } };
}

function fromTraccarJson(message: Record<string, unknown>): Fields {
  const location = object.parse(message.location);
  const { latitude, longitude, accuracy } = object.parse(location.coords);
  const fix = { lat: latitude, lon: longitude, accuracy_m: accuracy, taken_at_ms: location.timestamp };
  return {
    key: message.device_id,
    alarm: location.alarm ?? object.parse(location.extras).alarm,
    fix: isReal(location) ? fix : undefined,
  };
}

/** The OsmAnd protocol. OsmAnd and Traccar Client 7 use the query string, and Traccar Client 10 a form body. */
function fromForm({ query, body }: Post): Fields {
  const form = Object.fromEntries([...new URLSearchParams(`${query}&${body}`)].toReversed());
  const [, lat, lon] = /^([^,]+),([^,]+)$/.exec(form.location ?? '') ?? [];
  const fix = {
    ...(form.lat || form.lon ? { lat: form.lat, lon: form.lon } : { lat, lon }),
    // OsmAnd gives its accuracy in metres under the name `hdop`.
    accuracy_m: form.accuracy ?? form.hdop,
    // An unescaped "+" before the zone arrives as a space.
    taken_at_ms: form.timestamp?.replace(/ (?=\d\d:\d\d$)/, '+'),
  };
  return { key: form.id ?? form.deviceid, alarm: form.alarm, fix: isReal(form) ? fix : undefined };
}

function readFields(post: Post): Fields {
  if (!post.body.trimStart().startsWith('{')) return fromForm(post);
  const message = object.parse(parseJson(post.body));
  return '_type' in message ? fromOwnTracks(message, post.authorization) : fromTraccarJson(message);
}

/** Null for a post without a key. One without a dated position is still reported, so that its owner can be told. */
export function readReport(post: Post): Report | null {
  const fields = readFields(post);
  const key = keySchema.safeParse(fields.key).data;
  if (!key) return null;
  return { key, alarm: matches(fields.alarm, /(^|,)sos(,|$)/i), ...(fixSchema.safeParse(fields.fix).data ?? NO_FIX) };
}
