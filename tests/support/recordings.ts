import { readFileSync } from 'node:fs';

const START = { lat: 51.054321, lon: 3.717424 };

function readPoints(file: string) {
  const points = readFileSync(file, 'utf8').matchAll(/<trkpt lat="(.+?)" lon="(.+?)"/g);
  return [...points].map(([, lat, lon]) => ({ lat: Number(lat), lon: Number(lon) }));
}

/** SAMEN_GPX names recordings to replay, separated by commas. Without it, a short made-up walk is used. */
export function recordings(madeUpSteps = 9) {
  const walk = Array.from({ length: madeUpSteps }, (_, step) => ({ ...START, lat: START.lat + step / 1024 }));
  const files = process.env.SAMEN_GPX?.split(',');
  return files?.map((file) => ({ name: file, points: readPoints(file) })) ?? [{ name: 'a walk', points: walk }];
}
