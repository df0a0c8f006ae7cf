// One map with many people on it.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser, Page } from '@playwright/test';
import { openAs } from '../browser/scenes.ts';
import { at, marker, recordCalls } from '../browser/steps.ts';
import { connect } from '../db/helpers/scenes.ts';
import { signUp } from '../support/people.ts';
import { call } from './client.ts';
import { atMost, type Figure, median, rounded, timesSooner } from './figures.ts';
import { launch, newPhone } from './in-browser.ts';
import type { Backend } from './seed.ts';
import { type Site, startSite } from './site.ts';

const { SAMEN_BENCH_TILES, SAMEN_BENCH_PLACE = '50,4' } = process.env;
const [LAT, LON] = SAMEN_BENCH_PLACE.split(',').map(Number) as [number, number];
const MOVERS = 10;
const STEP_DEGREES = 3e-5;
/** Far enough for the first frame of a glide to move the marker by a pixel. */
const STRIDE_DEGREES = 1e-3;
const DRAG_STEPS = 25;
const GOLDEN_ANGLE = 2.4;

/** Anna's phone shows this many people, in a spiral within about 600 m of her. */
async function onOneMap(site: Site, browser: Browser, count: number) {
  const anna = await signUp(site, 'Anna');
  const others = [];
  for (let index = 1; index <= count; index += 1) {
    const person = await signUp(site, `Person ${index}.`);
    const pair = await connect(anna, person);
    const radius = 0.005 * Math.sqrt(index / count);
    const [lat, lon] = [LAT + radius * Math.cos(index * GOLDEN_ANGLE), LON + radius * Math.sin(index * GOLDEN_ANGLE)];
    let steps = 0;
    const step = (degrees = STEP_DEGREES) =>
      call(site, person, 'publish_position', { lat, lon: lon + (steps++ % 2 ? degrees : -degrees), accuracy_m: 10 });
    await step();
    others.push({ name: person.name, pair, step });
  }
  const page = await newPhone(browser, site, { ...at(LAT, LON), hasTouch: true });
  await openAs(page, anna);
  await marker(page, 'Person')
    .nth(count - 1)
    .waitFor();
  await sleep(3000);
  return { anna, others, page };
}

/** Each takes a step a second, one after the other, as watched phones do. */
async function walk(people: { step: () => Promise<unknown> }[], seconds: number) {
  const startMs = performance.now();
  for (let turn = 0; turn < people.length * seconds; turn += 1) {
    await people[turn % people.length]!.step();
    await sleep(startMs + ((turn + 1) * 1000) / people.length - performance.now());
  }
  return (performance.now() - startMs) / 1000;
}

/** The time at which this marker next starts to move. */
const nextMove = (name: string) => `void (window.movedAt = new Promise((resolve) => {
  const icon = document.querySelector('figure[aria-label="Position of ${name}"]').closest('.leaflet-marker-icon');
  new MutationObserver((_, observer) => (observer.disconnect(), resolve(Date.now()))).observe(icon, { attributes: true });
}))`;

export async function movers(backend: Backend): Promise<Figure[]> {
  const [seconds, steps] = [30, 20];
  await using site = await startSite(backend, { pairs: 1 });
  await using browser = await launch();
  const { anna, others, page } = await onOneMap(site, browser, MOVERS);

  const reads = recordCalls(page, 'read_positions');
  const tookS = await walk(others, seconds);
  const readsPerS = reads.length / tookS;
  const movesPerS = (MOVERS * seconds) / tookS;

  const { name, pair, step } = others[0]!;
  const [shown_ms, polled_ms]: [number[], number[]] = [[], []];
  for (let round = 0; round < steps; round += 1) {
    // The glide to the last place has to be over.
    await sleep(1300);
    await page.evaluate(nextMove(name));
    const sentAt = Date.now();
    await step(STRIDE_DEGREES);
    shown_ms.push((await page.evaluate<number>('movedAt')) - sentAt);
    await sleep(sentAt + ((round + 0.5) / steps) * 1000 - Date.now());
    await call(site, anna, 'read_position', pair);
    polled_ms.push(Date.now() - sentAt);
  }
  return [
    {
      ...atMost(`Reads a second, watching ${MOVERS} people move`, readsPerS, 2),
      baseline: rounded(movesPerS),
      result: `${rounded(movesPerS / readsPerS)}× fewer`,
    },
    timesSooner(`One of ${MOVERS} moves, to their marker moving, median`, median(shown_ms), median(polled_ms), 5),
  ];
}

/** Drags the map 600 px away and back with a finger, in each of four directions. */
async function pan(page: Page) {
  const devTools = await page.context().newCDPSession(page);
  const pane = page.locator('.leaflet-map-pane');
  const startedAt = await pane.getAttribute('style');
  const directions = [
    [1, 0],
    [0, 1],
    [-1, 0],
    [0, -1],
  ] as const;
  for (const [x, y] of directions) {
    for (const reachPx of [150, 150, -150, -150]) {
      for (let step = 0; step <= DRAG_STEPS; step += 1) {
        const alongPx = reachPx * ((2 * step) / DRAG_STEPS - 1);
        const touchPoints = [{ x: 195 + x * alongPx, y: 400 + y * alongPx }];
        await devTools.send('Input.dispatchTouchEvent', { type: step ? 'touchMove' : 'touchStart', touchPoints });
      }
      await devTools.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
      if (reachPx > 0 && (await pane.getAttribute('style')) === startedAt) throw new Error('The map did not move.');
    }
  }
}

export async function markers(backend: Backend): Promise<Figure[]> {
  const count = 50;
  await using site = await startSite(backend, { pairs: 1 }, SAMEN_BENCH_TILES ? [`--tiles=${SAMEN_BENCH_TILES}`] : []);
  await using browser = await launch();
  const { others, page } = await onOneMap(site, browser, count);
  await page.evaluate(`{
    window.longTasks = [];
    new PerformanceObserver((list) => longTasks.push(...list.getEntries())).observe({ type: 'longtask' });
  }`);
  await (await page.context().newCDPSession(page)).send('Emulation.setCPUThrottlingRate', { rate: 4 });

  const figures = [];
  for (const moving of [0, MOVERS]) {
    await page.evaluate('longTasks.length = 0');
    const panning = { isOver: false };
    const walking = async () => {
      while (moving > 0 && !panning.isOver) await walk(others.slice(0, moving), 1);
    };
    await Promise.all([pan(page).finally(() => (panning.isOver = true)), walking()]);
    const long_ms = await page.evaluate<number[]>('longTasks.map(({ duration }) => duration)');
    const scene = `${count} markers${moving ? `, ${moving} moving` : ''}${SAMEN_BENCH_TILES ? ', over streets' : ''}`;
    figures.push({
      ...atMost(`Long tasks while panning ${scene}`, long_ms.length, 0),
      result: long_ms.length > 0 ? `longest ${Math.max(...long_ms)} ms` : '',
    });
  }
  return figures;
}
