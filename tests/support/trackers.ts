export type Fix = { key: string; lat: number; lon: number; accuracy_m?: number; taken_at_ms: number };

const JSON_TYPE = { 'content-type': 'application/json' };

function fields({ key, lat, lon, accuracy_m = 0, taken_at_ms }: Fix) {
  const values = { id: key, timestamp: taken_at_ms, lat, lon, accuracy: accuracy_m, speed: 2.5, batt: 87 };
  return new URLSearchParams(Object.entries(values).map(([name, value]) => [name, String(value)]));
}

/** A fix as each app sends it, with some of the fields that Samen must not keep. */
export const FORMATS = {
  OwnTracks: ({ key, lat, lon, accuracy_m, taken_at_ms }: Fix) => ({
    query: '',
    headers: { ...JSON_TYPE, authorization: `Basic ${btoa(`samen:${key}`)}` },
    body: JSON.stringify({
      _type: 'location',
      lat,
      lon,
      acc: accuracy_m,
      tst: Math.floor(taken_at_ms / 1000),
      SSID: 'Home Wi-Fi',
    }),
  }),
  'Traccar Client 7': (fix: Fix) => ({ query: `?${fields(fix).toString()}`, headers: {}, body: '' }),
  'Traccar Client 9': ({ key, lat, lon, accuracy_m = -1, taken_at_ms }: Fix) => ({
    query: '',
    headers: JSON_TYPE,
    body: JSON.stringify({
      device_id: key,
      location: {
        timestamp: new Date(taken_at_ms).toISOString(),
        coords: { latitude: lat, longitude: lon, accuracy: accuracy_m, speed: -1 },
        activity: { type: 'walking' },
      },
    }),
  }),
  'Traccar Client 10': (fix: Fix) => ({
    query: '',
    headers: { 'content-type': 'application/x-www-form-urlencoded' },
    body: fields(fix).toString(),
  }),
};

export type Format = keyof typeof FORMATS;
export const FORMAT_NAMES = Object.keys(FORMATS) as Format[];

export function postFix({ url }: { url: string }, fix: Fix, format: Format = 'Traccar Client 9') {
  const { query, ...request } = FORMATS[format](fix);
  return fetch(`${url}/functions/v1/track${query}`, { method: 'POST', ...request });
}
