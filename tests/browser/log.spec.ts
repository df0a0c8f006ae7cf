import { text } from 'node:stream/consumers';
import { expect } from '@playwright/test';
import Papa from 'papaparse';
import { test } from './fixtures.ts';
import { asked, looking, openAs } from './scenes.ts';
import { at, button, goBack, log, logLines, openLogLines } from './steps.ts';

async function save(page, label) {
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, label).click()]);
  const chunks = await (await download.createReadStream()).toArray();
  return { bytes: Buffer.concat(chunks), text: await text(await download.createReadStream()) };
}

test('the log is live, filters, and a share ends with a receipt', async ({ server, newDevice }) => {
  const page = await newDevice(at(51.05, 3.72));
  const { bram, pair_id } = await looking(server, page);
  await openLogLines(page);
  const lines = logLines(page);

  await bram.call('open_look', { pair_id });
  await expect(lines.first()).toContainText('Bram looked at where you were.');
  await bram.call('pause_share', { pair_id });
  await bram.call('resume_share', { pair_id });
  await bram.call('open_look', { pair_id });
  await bram.call('stop_share', { pair_id });
  await expect(lines.first()).toContainText(
    'Bram looked 2 times. You looked once. The positions of this share are erased.',
  );

  await expect(log(page).locator('summary')).toContainText(/Bram looked 2 times.*You looked once.*6 changes/);
  await expect(lines.filter({ hasText: 'looked at' })).toHaveText([/Bram looked/, /Bram looked/, /You looked/]);
  await page.getByLabel('Decisions').check();
  await expect(lines).toHaveText([
    /stopped/,
    /resumed/,
    /paused/,
    /agreed/,
    /said yes to your invitation/,
    /connected/,
  ]);

  await goBack(page);
  await expect(page.getByText('Bram stopped sharing', { exact: true })).toBeVisible();
  await expect(page.getByRole('region', { name: 'Receipt' })).toContainText('Bram looked 2 times.');
});

test('a long log comes in pages by local day, and exports whole with a name kept as text', async ({
  server,
  newDevice,
}) => {
  const page = await newDevice({ locale: 'en-BE', timezoneId: 'Pacific/Auckland' });
  const { anna, bram, pair_id, path } = await asked(server);
  await bram.call('set_profile', { display_name: '=1+1;"é"' });
  await server.sql(
    `insert into private.events (pair_id, kind, actor_id, at, until)
     select $1, 'looked', $2, at, at + interval '30 seconds'
     from generate_series(timestamptz '2020-03-01 07:10Z', '2020-03-01 11:09Z', '1 minute') at`,
    [pair_id, bram.id],
  );
  await openAs(page, anna, `${path}/log`);
  const days = log(page).locator('summary');
  await expect(log(page).getByRole('heading')).toHaveText([/Monday,? 2 March 2020/, /Sunday,? 1 March 2020/]);
  await expect(days).toHaveText([/looked 10 times, 5 min$/, /looked 190 times.*There may be more/]);
  await days.first().click();
  await expect(logLines(page)).toHaveCount(10);
  await expect(logLines(page).first()).toContainText('00:09');
  await button(page, 'Show older').click();
  await expect(days.nth(1)).toHaveText(/looked 230 times, 1 h 55 min$/);
  await page.getByLabel('Decisions').check();
  await expect(logLines(page)).toHaveCount(2);

  const csv = await save(page, 'Save as CSV');
  expect([...csv.bytes.subarray(0, 3)]).toEqual([0xef, 0xbb, 0xbf]);
  const rows = Papa.parse(csv.text, { delimiter: ';' }).data;
  expect(rows).toHaveLength(243);
  expect(rows[0]).toEqual(['Time (Pacific/Auckland)', 'Until', 'Who', 'Kind', 'What happened']);
  expect(rows.at(-1)).toEqual([
    '2020-03-02 00:09:00',
    '2020-03-02 00:09:30',
    `'=1+1;"é"`,
    'looked',
    `'=1+1;"é" looked at where you were.`,
  ]);

  const { events } = JSON.parse((await save(page, 'Save as JSON')).text);
  expect(events).toHaveLength(242);
  expect(events.at(-1)).toMatchObject({ kind: 'looked', actor_id: bram.id, at: '2020-03-01T11:09:00.000Z' });
});
