import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, type Page } from '@playwright/test';
import { type Place, search } from '../support/coordinate-search.ts';
import { command, runSamen } from '../support/process.ts';
import { copyEmptyDatabase, startTestServer, temporaryFolder } from '../support/server.ts';
import { test } from './fixtures.ts';
import { expectFollowed, pairUp } from './sealed-scene.ts';
import { area, at, button, fillSignUp, openMore } from './steps.ts';

const NOTE = 'Blue gate behind the bakery';
const ANNA = { name: 'Anna', lat: 67.8543219, lon: 133.3917246 };
const START = { name: 'start', lat: 67.8571835, lon: 133.3862913 };
const MEETING = { name: 'meeting point', lat: 67.8596472, lon: 133.3794158 };
const DESTINATION = { name: 'destination', lat: 67.8627394, lon: 133.3738621 };
const END = { name: 'end', lat: 67.8689153, lon: 133.3671482 };

/** The cells of docs/encryption.md that a secret offset can make of Anna's spot. */
const AREAS = [-1, 0, 1].flatMap((north) => {
  const lat = ((Math.round(((ANNA.lat + 90) / 180) * 10_008) + north) * 180) / 10_008 - 90;
  const cells = Math.ceil(Math.PI * 6371.0088 * Math.cos((lat * Math.PI) / 180));
  const column = Math.floor(((ANNA.lon + 180) / 360) * cells);
  return [-1, 0, 1].map((east) => ({ name: 'area', lat, lon: ((column + east + 0.5) * 360) / cells - 180 }));
});
const PLACES: Place[] = [ANNA, START, MEETING, DESTINATION, END, ...AREAS];

/** Every request with its headers, every answer of the database, and every socket frame. */
function record(page: Page) {
  const [messages, frames]: [Promise<Buffer | string>[], Buffer[]] = [[], []];
  // An answer to a request that was called off has no body.
  const orNothing = (body: Promise<Buffer>) => body.catch(() => '');
  page.context().on('request', (request) => {
    const head = Buffer.from(`${request.url()} ${JSON.stringify(request.headers())} `);
    messages.push(Promise.resolve(Buffer.concat([head, request.postDataBuffer() ?? Buffer.alloc(0)])));
  });
  page.context().on('response', (response) => {
    if (response.url().includes('/rpc/')) messages.push(orNothing(response.body()));
  });
  page.on('websocket', (socket) => {
    socket.on('framesent', ({ payload }) => frames.push(Buffer.from(payload)));
    socket.on('framereceived', ({ payload }) => frames.push(Buffer.from(payload)));
  });
  return async () => {
    await page.close();
    expect(frames).not.toHaveLength(0);
    return [...(await Promise.all(messages)).map((message) => Buffer.from(message)), ...frames];
  };
}

async function goOut(anna: Page, bram: Page) {
  await anna.goto('/');
  await fillSignUp(anna, 'Anna');
  await pairUp(anna, bram);

  await expectFollowed(bram, anna, MEETING);
  await button(bram, 'Meet').click();
  await button(bram, 'Where I am').click();
  await bram.getByLabel('Note').fill(NOTE);
  await button(bram, 'Meet here').click();
  await expect(anna.getByRole('link', { name: NOTE })).toHaveAttribute('href', new RegExp(MEETING.lat.toFixed(6)));

  await expectFollowed(bram, anna, DESTINATION);
  await bram.getByRole('link', { name: /^Check in/ }).click();
  await button(bram, 'Choose a place').click();
  await button(bram, 'Where I am').click();
  await button(bram, 'Use this place').click();
  await expectFollowed(bram, anna, END);
  await bram.getByRole('button', { name: /^Start/ }).click();
  await expect(bram.getByRole('heading', { name: /^Due at/ })).toBeVisible();

  await openMore(anna);
  await anna.getByLabel('Rough area').check();
  await expect(area(bram, 'Anna')).toBeVisible();
}

const filesIn = (folder: string) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name)));

/** Every row of every table, also those that a backup leaves out. */
async function dump(dataDir: string) {
  const server = await startTestServer({ dataDir, databaseUrl: undefined });
  try {
    const rows = await server.sql(`
      select query_to_xml(format('select to_jsonb(t) from %I.%I t', schemaname, tablename), false, false, '')::text as xml
      from pg_tables where schemaname not in ('pg_catalog', 'information_schema')`);
    return rows.map(({ xml }) => Buffer.from(String(xml)));
  } finally {
    await server.close();
  }
}

for (const seals of [true, false]) {
  const title = seals
    ? 'nothing that leaves two newcomers’ phones, or that the server keeps, holds a place or the note'
    : 'with encryption off, the same search finds them';
  test(title, async ({ newDevice }) => {
    test.slow();
    const folder = temporaryFolder();
    const [dataDir, backup] = [join(folder, 'data'), join(folder, 'samen.backup')];
    await copyEmptyDatabase(dataDir);
    const samen = runSamen(['--port=0', '--tiles=none', '--data', dataDir]);
    try {
      const { url: baseURL } = await samen.ready();
      const anna = await newDevice({ ...at(ANNA.lat, ANNA.lon), baseURL, seals });
      const bram = await newDevice({ ...at(START.lat, START.lon), baseURL, seals });
      // A device that sends readable still seals a meeting point, if it can.
      if (!seals) for (const page of [anna, bram]) await page.addInitScript('delete Crypto.prototype.subtle');
      const recordings = [anna, bram].map(record);
      await goOut(anna, bram);
      const wire = (await Promise.all(recordings.map((finish) => finish()))).flat();
      await samen.stop();

      const files = filesIn(dataDir);
      expect(await command({ dataDir }, ['backup', backup])).toMatchObject({ status: 0 });
      const find = (blobs: Buffer[]) => search(blobs, PLACES, [NOTE]);
      const found = {
        wire: find(wire),
        log: find([Buffer.from(samen.output())]),
        backup: find([readFileSync(backup)]),
        dump: find(await dump(dataDir)),
        files: find(files),
      };
      expect(search([readFileSync(backup)], [], ['"Bram"'])).toHaveLength(1);
      const kept = ['meeting point', 'end', 'area', NOTE];
      // A backup and the log never hold a position.
      expect(found).toEqual({
        wire: seals ? [] : ['Anna', 'start', 'meeting point', 'destination', 'end', 'area', NOTE],
        log: [],
        backup: [],
        dump: seals ? [] : kept,
        files: seals ? [] : expect.arrayContaining(kept),
      });
    } finally {
      await samen.stop();
      rmSync(folder, { recursive: true });
    }
  });
}
