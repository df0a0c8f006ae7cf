import { rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { afterEach, expect, test } from 'vitest';
import { packagePath } from '../../supabase/local/package-paths.ts';
import { connect, GHENT, HOUR_S } from '../db/helpers/scenes.ts';
import { kindsIn } from '../db/helpers/views.ts';
import { type Person, signInAgain, signUp } from '../support/people.ts';
import { runSamen } from '../support/process.ts';
import { copyEmptyDatabase, startTestServer, temporaryFolder } from '../support/server.ts';

const ROUNDS = Number(process.env.SAMEN_KILL_ROUNDS ?? 3);
const LONG = { timeout: 120_000 + ROUNDS * 60_000 };
const delays = (max: number, count: number) => fc.sample(fc.noBias(fc.nat(max)), { seed: 20_261_225, numRuns: count });

let dataDir: string;
let samen: ReturnType<typeof runSamen>;
const run = (env = {}) => (samen = runSamen(['--port=0', '--auth-rate-limit=1000000', '--data', dataDir], env));
const inspect = () => startTestServer({ dataDir, databaseUrl: undefined });

afterEach(async () => {
  await samen.stop('SIGKILL');
  rmSync(dataDir, { recursive: true });
});

test(`${ROUNDS} kills under load lose no acknowledged sign-up, stop or log line`, LONG, async () => {
  await copyEmptyDatabase((dataDir = temporaryFolder()));
  const accounts: string[] = [];
  const acknowledged = new Map<string, string[]>();

  /** Pairs up, shares, looks and stops, again and again, until the server is gone. */
  async function load(anna: Person, bram: Person, onStop: () => void) {
    for (;;) {
      const { code } = await anna.call('create_invitation', { duration_s: HOUR_S });
      const { pair_id, proposal_id } = await bram.call('redeem_invitation', { code, precision_level: 'exact' });
      const lines = ['paired', 'proposed'];
      acknowledged.set(pair_id, lines);
      await anna.call('accept_share', { proposal_id, precision_level: 'exact' }).then(() => lines.push('accepted'));
      await anna.call('publish_position', GHENT);
      await bram.call('open_look', { pair_id }).then(() => lines.push('looked'));
      await anna.call('stop_share', { pair_id }).then(() => lines.push('stopped'));
      onStop();
      await bram.call('unpair', { pair_id }).then(() => lines.push('unpaired'));
    }
  }

  for (const delay_ms of delays(700, ROUNDS)) {
    const server = await run().ready();
    const join = (name: string) => signUp(server, name).then((person) => (accounts.push(person.id), person));
    const [anna, bram] = [await join('Anna'), await join('Bram')];
    let work: Promise<unknown>[] = [];
    await new Promise<void>((stopped, failed) => {
      const signUps = async () => {
        for (;;) await join('Cleo');
      };
      work = [load(anna, bram, stopped), signUps()];
      for (const each of work) each.catch(failed);
    });
    await sleep(delay_ms);
    await samen.stop('SIGKILL');
    await Promise.allSettled(work);
  }

  const server = await inspect();
  const users = await server.sql('select id from private.profiles');
  const logs = await server.sql(
    `select pair_id, array_agg(kind order by id) as kinds, exists (select from private.shares s where s.pair_id = e.pair_id) as is_shared
     from private.events e where pair_id is not null group by pair_id`,
  );
  await server.close();
  expect(users.map(({ id }) => id)).toEqual(expect.arrayContaining(accounts));
  for (const [pair_id, lines] of acknowledged) {
    const log = logs.find((row) => row.pair_id === pair_id);
    expect(log?.kinds.slice(0, lines.length)).toEqual(lines);
    if (lines.includes('stopped')) expect(log?.is_shared).toBe(false);
  }
  if (process.env.SAMEN_KILL_ROUNDS)
    console.log({ accounts: accounts.length, lines: [...acknowledged.values()].flat().length });
});

test('kills during the first start leave a folder that opens', LONG, async () => {
  dataDir = temporaryFolder();
  for (const delay_ms of delays(3000, Math.ceil(ROUNDS / 10))) {
    await run().printed(/First start/);
    await sleep(delay_ms / 2);
    await samen.stop('SIGKILL');
  }
  await run().printed(/Applying migration/);
  await samen.stop('SIGKILL');
  expect(await (await signUp(await run().ready(), 'Anna')).call('get_overview')).toMatchObject({ pairs: [] });
});

test('kills during a migration leave it wholly done or not at all, and keep the accounts', LONG, async () => {
  await copyEmptyDatabase((dataDir = temporaryFolder()));
  let anna: Person | undefined;
  for (const delay_ms of delays(120, Math.ceil(ROUNDS / 10))) {
    const before = await inspect();
    anna ??= await signUp(before, 'Anna');
    await before.sql('drop schema private cascade; delete from supabase_migrations.schema_migrations');
    await before.close();
    await run().printed(/Applying migration/);
    await sleep(delay_ms);
    await samen.stop('SIGKILL');
  }
  const again = await signInAgain(await run().ready(), anna!);
  await again.call('set_profile', { display_name: 'Anna' });
  expect(await again.call('get_overview')).toMatchObject({ me: { id: anna!.id } });
});

test('a stop that cannot be written is not acknowledged, and the server ends so that it can be restarted', async () => {
  await copyEmptyDatabase((dataDir = temporaryFolder()));
  const server = await run({ NODE_OPTIONS: `--import=${packagePath('tests/support/failing-disk.js')}` }).ready();
  const [anna, bram] = [await signUp(server, 'Anna'), await signUp(server, 'Bram')];
  const pair = await connect(anna, bram);
  process.kill(samen.pid, 'SIGUSR2');
  await samen.printed(/The disk is full/);
  await expect(anna.call('stop_share', pair)).rejects.toThrow();
  expect(await Promise.race([samen.exited, sleep(30_000, 'still running')]), samen.output()).toBe(1);
  expect(samen.output()).toMatch(/Cannot write to the data folder \(ENOSPC\)/);

  const again = await signInAgain(await run().ready(), anna);
  await again.call('stop_share', pair);
  expect(await kindsIn(again, pair)).toEqual(['paired', 'proposed', 'accepted', 'stopped']);
});
