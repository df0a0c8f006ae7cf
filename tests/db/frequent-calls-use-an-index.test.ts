import { expect, test } from 'vitest';
import { rolledBack, type Transaction } from './helpers/direct-sql.ts';
import { LEUVEN, watching } from './helpers/scenes.ts';
import { useStage } from './helpers/stage.ts';

const stage = useStage();

async function scansOf({ query }: Transaction, tables: string[]) {
  const { rows } = await query('select relname, seq_scan from pg_stat_xact_user_tables');
  return tables.map((table) => [table, rows.find(({ relname }) => relname === table).seq_scan]);
}

test('for positions and looks, also when the statistics say that there are hardly any', async () => {
  const { me, pair } = await watching(stage);
  await stage.sql('analyze private.positions, private.looks');
  await rolledBack(stage, me, async (transaction) => {
    const before = await scansOf(transaction, ['positions', 'looks']);
    await transaction.call('publish_position', LEUVEN);
    await transaction.call('read_position', pair);
    expect(await scansOf(transaction, ['positions', 'looks'])).toEqual(before);
  });
});

test("for the caller's own sign-in", async () => {
  const { me, pair } = await watching(stage);
  await rolledBack(stage, me, async (transaction) => {
    // These tables are tiny here. This leaves only the scans for which there is no other way.
    await transaction.query('set local enable_seqscan = off; discard plans');
    const before = await scansOf(transaction, ['sign_ins', 'sessions']);
    await transaction.call('get_overview');
    await transaction.call('open_look', pair);
    expect(await scansOf(transaction, ['sign_ins', 'sessions'])).toEqual(before);
  });
});
