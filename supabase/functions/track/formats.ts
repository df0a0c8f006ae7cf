import { z } from 'zod';
import { parseJson } from '../_shared/parse-json.ts';

/** The arguments of `track_position`. Whatever else a tracker app sends is not kept. */
export type TrackedFix = { key: string; lat: number; lon: number; accuracy_m: number | null; taken_at_ms: number };

export interface Post {
  authorization: string | null;
  query: string;
  body: string;
}

/** Seconds pass this in the year 5138, and milliseconds passed it in 1973. */
const FIRST_IN_MILLISECONDS = 1e11;

// `Number` alone would read "" as 0 and "0x30" as 48.
const decimal = z.string().regex(/^[+-]?\d+(\.\d+)?(e[+-]?\d+)?$/i);
const number = z.union([z.number(), decimal.transform(Number)]).pipe(z.number());

const fix = z.object({
  key: z
    .string()
    .trim()
    .toLowerCase()
    .regex(/^[0-9a-f]{32}$/),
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

// Waypoints and transitions have coordinates too, and are not where someone is.
const ownTracks = z.looseObject({ _type: z.literal('location') });
const traccarJson = z.looseObject({ location: z.looseObject({ coords: z.looseObject({}) }) });

function basicPassword(authorization: string | null): string | undefined {
  try {
    return atob(/^basic (.+)$/i.exec(authorization ?? '')?.[1] ?? '')
      .split(':')
      .at(-1);
  } catch {
    return undefined;
  }
}

function fromJson({ authorization, body }: Post): Record<keyof TrackedFix, unknown> | null {
  const json = parseJson(body);
  const own = ownTracks.safeParse(json).data;
  if (own) {
    return { key: basicPassword(authorization), lat: own.lat, lon: own.lon, accuracy_m: own.acc, taken_at_ms: own.tst };
  }
  const traccar = traccarJson.safeParse(json).data;
  if (!traccar) return null;
  const { coords, timestamp } = traccar.location;
  return {
    key: traccar.device_id,
    lat: coords.latitude,
    lon: coords.longitude,
    accuracy_m: coords.accuracy,
    taken_at_ms: timestamp,
  };
}

/** Traccar Client 7 puts its fields in the query string, and version 10 in a form body. */
function fromFields({ query, body }: Post): Record<keyof TrackedFix, unknown> {
  const fields = new URLSearchParams(`${query}&${body}`);
  return {
    key: fields.get('id'),
    lat: fields.get('lat'),
    lon: fields.get('lon'),
    accuracy_m: fields.get('accuracy'),
    // An unescaped "+" before the zone arrives as a space.
    taken_at_ms: fields.get('timestamp')?.replace(/ (?=\d\d:\d\d$)/, '+'),
  };
}

/** Null for anything that is not a dated position with a key. */
export function readFix(post: Post): TrackedFix | null {
  return fix.safeParse(post.body.trimStart().startsWith('{') ? fromJson(post) : fromFields(post)).data ?? null;
}
