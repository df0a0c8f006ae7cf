import fc from 'fast-check';
import geodesic from 'geographiclib-geodesic';
import { expect, test } from 'vitest';
import { accept, DAY_S, GHENT, LEUVEN, MINUTE_S, propose, sharing } from './helpers/scenes.ts';
import { useStage } from './helpers/stage.ts';
import { look } from './helpers/views.ts';

type Point = { lat: number; lon: number };

const stage = useStage();
const EARTH = geodesic.Geodesic.WGS84;
const SEED = 20_261_225;
const [NORTH, EAST] = [0, 90];

const metresBetween = (a: Point, b: Point) => EARTH.Inverse(a.lat, a.lon, b.lat, b.lon).s12!;
const cellOf = ({ lat, lon }: Point) => `${lat},${lon}`;

function moved({ lat, lon }: Point, bearing: number, distance_m: number) {
  const { lat2, lon2 } = EARTH.Direct(lat, lon, bearing, distance_m);
  return { lat: lat2!, lon: lon2! };
}

function noisyFixes(spot: Point, count: number, noise_m: number) {
  const noise = fc.tuple(fc.nat(359), fc.nat(noise_m));
  return fc
    .sample(noise, { seed: SEED, numRuns: count, unbiased: true })
    .map(([bearing, distance_m]) => moved(spot, bearing, distance_m));
}

/** The offset is random in real life; a test fixes it so that every run is the same. */
async function approximately(north_m = 310, east_m = -270) {
  const { me, partner, pair } = await sharing(stage, 'inviter', { duration_s: 30 * DAY_S });
  await me.call('set_precision', { ...pair, precision_level: 'approximate' });
  await stage.sql('update private.profiles set offset_north_m = $2, offset_east_m = $3 where id = $1', [
    me.id,
    north_m,
    east_m,
  ]);
  async function areaAt(fix: Point & { accuracy_m?: number }) {
    await stage.advanceClock(5 * MINUTE_S + 1);
    await me.call('publish_position', fix);
    return look(partner, pair);
  }
  /** With no stored cell to hold on to. */
  async function freshAreaAt(fix: Point) {
    await me.call('pause_share', pair);
    await me.call('resume_share', pair);
    return areaAt(fix);
  }
  return { me, partner, pair, areaAt, freshAreaAt };
}

test('1,000 noisy fixes from one spot do not average out to it', async () => {
  const { me, partner, pair } = await approximately();
  const cells = new Set<string>();
  for (const fix of noisyFixes(GHENT, 1000, 200)) {
    await stage.advanceClock(5 * MINUTE_S + 1);
    await me.call('publish_position', fix);
    // From the table, since a thousand logged looks are slow.
    const [stored] = await stage.sql('select lat, lon from private.positions where person_id = $1', [me.id]);
    cells.add(cellOf(stored as Point));
  }
  const area = await look(partner, pair);
  // One answer, a thousand times: its average is the cell's centre.
  expect([...cells]).toEqual([cellOf(area)]);
  expect(metresBetween(area, GHENT)).toBeGreaterThan(200);
});

test.each([NORTH, EAST])('standing on a border at bearing %i does not flicker', async (bearing) => {
  const { areaAt, freshAreaAt } = await approximately();
  const home = cellOf(await freshAreaAt(GHENT));
  let [inside_m, outside_m] = [0, 2100];
  while (outside_m - inside_m > 5) {
    const middle_m = (inside_m + outside_m) / 2;
    if (cellOf(await freshAreaAt(moved(GHENT, bearing, middle_m))) === home) inside_m = middle_m;
    else outside_m = middle_m;
  }
  const border = moved(GHENT, bearing, inside_m);
  expect(cellOf(await freshAreaAt(moved(border, bearing, 10)))).not.toBe(home);
  expect(cellOf(await freshAreaAt(border))).toBe(home);

  for (const fix of noisyFixes(border, 30, 100)) expect(cellOf(await areaAt(fix))).toBe(home);
  expect(cellOf(await areaAt(moved(border, bearing, 450)))).toBe(home);
  const next = await areaAt(moved(border, bearing, 550));
  expect(cellOf(next)).not.toBe(home);
});

test.each([
  [-16.8, 180],
  [65, -179.9999],
  [90, 0],
  [89.995, 120],
  [-90, 45],
  [-89.98, -180],
  [0.0001, 0.0001],
])('around (%d, %d) the area covers the person and holds still', async (lat, lon) => {
  const { areaAt } = await approximately(499, 499);
  const cells = [];
  for (const fix of noisyFixes({ lat, lon }, 20, 100)) {
    const area = await areaAt(fix);
    expect(Math.abs(area.lat)).toBeLessThanOrEqual(90);
    expect(Math.abs(area.lon)).toBeLessThanOrEqual(180);
    expect(metresBetween(area, fix)).toBeLessThanOrEqual(area.accuracy_m);
    cells.push(cellOf(area));
  }
  expect(new Set(cells).size).toBe(1);
});

test.each([
  [500, 500],
  [-500, 500],
])('with offset (%i, %i) the area covers a walker anywhere', async (north_m, east_m) => {
  const { areaAt } = await approximately(north_m, east_m);
  const degrees = (max: number) => fc.integer({ min: -max * 1e4, max: max * 1e4 }).map((n) => n / 1e4);
  const start = fc.record({ lat: degrees(90), lon: degrees(180) });
  const poles = [89.97, -89.97].map((lat) => ({ lat, lon: 10 }));
  for (const spot of [...poles, ...fc.sample(start, { seed: SEED, numRuns: 10, unbiased: true })]) {
    for (const fix of noisyFixes(spot, 10, 3000)) {
      const area = await areaAt(fix);
      expect(metresBetween(area, fix), cellOf(fix)).toBeLessThanOrEqual(area.accuracy_m);
      expect(area.accuracy_m).toBeLessThanOrEqual(4000);
    }
  }
});

test('it tells only a centre, whole kilometres and a whole minute', async () => {
  const { areaAt } = await approximately();
  const area = await areaAt({ ...GHENT, accuracy_m: 7 });
  expect(Object.keys(area).sort()).toEqual(['accuracy_m', 'lat', 'lon', 'precision', 'taken_at']);
  expect(area.accuracy_m).toBe(3000);
  expect(Date.parse(area.taken_at) % 60_000).toBe(0);
  const vague = await areaAt({ ...GHENT, accuracy_m: 5432 });
  expect(vague.accuracy_m % 1000).toBe(0);
  expect(vague.accuracy_m).toBeGreaterThan(5432 + metresBetween(vague, GHENT));
});

test('the grid is public, with 2 km cells; the offset only picks the cell', async () => {
  const centre = await (await approximately(0, 0)).freshAreaAt(GHENT);
  const nearBorder = moved(centre, NORTH, 800);
  await stage.erase();
  expect(cellOf(await (await approximately(100, 400)).areaAt(nearBorder))).toBe(cellOf(centre));
  await stage.erase();
  const above = await (await approximately(400, 0)).areaAt(nearBorder);
  expect(metresBetween(centre, { ...centre, lat: above.lat })).toBeCloseTo(2000, -2);
});

test('each person has their own lasting offset, within 500 m', async () => {
  const offsets = () => stage.sql('select offset_north_m, offset_east_m from private.profiles order by id');
  const { me, pair } = await sharing(stage);
  const before = await offsets();
  const values = before.flatMap((row) => Object.values(row).map(Number));
  expect(new Set(values).size).toBe(4);
  expect(Math.max(...values.map(Math.abs))).toBeLessThanOrEqual(500);
  await me.call('set_profile', { display_name: 'Anneke' });
  await me.call('set_precision', { ...pair, precision_level: 'approximate' });
  await me.call('stop_everything');
  expect(await offsets()).toEqual(before);
});

test('it is stored at most once in 5 minutes, pauses included', async () => {
  const { me, partner, pair, areaAt } = await approximately();
  const first = await areaAt(GHENT);
  await stage.advanceClock(2 * MINUTE_S);
  await me.call('publish_position', LEUVEN);
  expect(await look(partner, pair)).toEqual(first);

  await partner.call('pause_share', pair);
  await partner.call('resume_share', pair);
  await accept(me, await propose(partner, pair), 'approximate');
  await stage.advanceClock(2 * MINUTE_S + 30);
  await me.call('publish_position', LEUVEN);
  expect(await look(partner, pair)).toBeNull();
  await stage.advanceClock(31);
  await me.call('publish_position', LEUVEN);
  expect(metresBetween(await look(partner, pair), LEUVEN)).toBeLessThan(3000);
});

test('a late fix does not replace a newer area', async () => {
  const { me, partner, pair, areaAt } = await approximately();
  const first = await areaAt(GHENT);
  await stage.advanceClock(6 * MINUTE_S);
  await me.call('publish_position', { ...LEUVEN, age_ms: (6 * MINUTE_S + 2) * 1000 });
  expect(await look(partner, pair)).toEqual(first);
});
