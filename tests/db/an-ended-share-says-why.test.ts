import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { packagePath } from '../../supabase/local/package-paths.ts';
import type { Person } from '../support/people.ts';
import {
  accept,
  connect,
  DAY_S,
  HOUR_S,
  LASTING,
  type PairArgument,
  pairIds,
  paired,
  propose,
} from './helpers/scenes.ts';
import { sharing, sharingLasting, sharingOneWay, SIDES } from './helpers/scenes.ts';
import { useStage } from './helpers/stage.ts';
import { lastLine, pairSeenBy, shareSeenBy } from './helpers/views.ts';

const stage = useStage();

const lastShare = async (who: Person, pair: PairArgument) => (await pairSeenBy(who, pair)).last_share;

test.each(SIDES)(
  'after a Stop by the %s, each sees the terms and their own precision as it last stood',
  async (side) => {
    const { me, partner, pair } = await sharing(stage, side);
    await accept(partner, await propose(me, pair, { duration_s: DAY_S }));
    await me.call('set_precision', { ...pair, precision_level: 'approximate' });
    await me.call('stop_share', pair);
    const ended = {
      ended_at: expect.any(String),
      reason: 'stopped',
      duration_s: DAY_S,
      direction: 'both',
      lasting: false,
    };
    expect(await lastShare(me, pair)).toEqual({ ...ended, by_me: true, my_precision: 'approximate' });
    expect(await lastShare(partner, pair)).toEqual({ ...ended, by_me: false, my_precision: 'exact' });
  },
);

test('there is none before the first share or during one, and only the latest counts', async () => {
  const { me, partner, pair } = await paired(stage);
  expect(await lastShare(me, pair)).toBeNull();
  const other = await connect(me, await stage.person('Cleo'));
  await me.call('stop_share', other);
  for (const stopper of [me, partner]) {
    await accept(partner, await propose(me, pair));
    expect(await lastShare(me, pair)).toBeNull();
    await stopper.call('stop_all');
  }
  await me.call('unpair', pair);
  expect([await lastShare(me, pair), await lastShare(me, other)]).toMatchObject([
    { reason: 'stopped', by_me: false },
    { reason: 'stopped', by_me: true },
  ]);
});

test('one that ran out is dated then, and told from each side', async () => {
  const { me, partner, pair } = await sharingOneWay(stage);
  const { ends_at } = await shareSeenBy(me, pair);
  await stage.advanceClock(DAY_S);
  const ended = { ended_at: ends_at, reason: 'expired', by_me: false };
  expect(await lastShare(me, pair)).toMatchObject({ ...ended, direction: 'mine', my_precision: 'exact' });
  expect(await lastShare(partner, pair)).toMatchObject({ ...ended, direction: 'theirs', my_precision: null });
});

test.each([true, false])('a lasting one says whose confirmation was missing (I confirmed: %s)', async (isKept) => {
  const { me, partner, pair } = await sharingLasting(stage);
  await stage.advanceClock(2 * DAY_S);
  if (isKept) await me.call('keep_sharing', pairIds(pair));
  await stage.advanceClock(88 * DAY_S);
  expect(await lastShare(me, pair)).toMatchObject({ ...LASTING, reason: 'not_kept', by_me: !isKept });
  expect(await lastShare(partner, pair)).toMatchObject({ reason: 'not_kept', by_me: true });
});

test.each([
  ['stop_everything', 'stopped'],
  ['unpair', 'unpaired'],
  ['forget_pair', 'unpaired'],
  ['delete_account', 'unpaired'],
])("the partner's %s reads as %s", async (name, reason) => {
  const { me, partner, pair } = await sharingLasting(stage);
  await partner.call(name, name.endsWith('pair') ? pair : {});
  expect(await lastShare(me, pair)).toMatchObject({ ...LASTING, reason, by_me: false });
});

test('a restore ends a lasting share and its timer for good', async () => {
  const { me, pair } = await sharingLasting(stage);
  await me.call('pause_share', { ...pair, for_s: 60 });
  await stage.sql('select private.end_everything_restored(now())');
  await stage.advanceClock(HOUR_S);
  expect(await pairSeenBy(me, pair)).toMatchObject({
    share: null,
    last_share: { ...LASTING, reason: 'restored', by_me: false },
  });
  expect(await lastLine(me, pair)).toMatchObject({ kind: 'restored' });
});

test('for shares that ended before the update, the migration reads the same from the log', async () => {
  const { me, partner, pair } = await sharing(stage);
  await accept(partner, await propose(me, pair, { duration_s: DAY_S }), 'approximate');
  await partner.call('set_precision', { ...pair, precision_level: 'exact' });
  await me.call('set_precision', { ...pair, precision_level: 'approximate' });
  await propose(me, pair, { duration_s: 60 });
  await partner.call('stop_share', pair);
  await propose(me, pair);
  await me.call('set_precision', { ...pair, precision_level: 'exact' });
  await me.call('unpair', pair);
  await me.call('unpair', await connect(me, await stage.person('Cleo')));
  await connect(me, await stage.person('Dirk'), { direction: 'mine' });
  const again = await connect(me, await stage.person('Emma'));
  await stage.advanceClock(2 * HOUR_S);
  await me.call('stop_share', again);
  await connect(partner, await stage.person('Emma'));

  const shown = async () =>
    [...(await me.call('get_overview')).pairs, ...(await partner.call('get_overview')).pairs].map(
      ({ last_share }) => last_share && { ...last_share, ended_at: typeof last_share.ended_at },
    );
  const recorded = await shown();
  expect(recorded.map((last) => last?.reason)).toEqual([
    'stopped',
    'unpaired',
    'expired',
    'expired',
    'stopped',
    undefined,
  ]);
  const folder = packagePath('supabase/migrations');
  const migration = readFileSync(`${folder}/${readdirSync(folder).find((name) => name.includes('lasting'))}`, 'utf8');
  await stage.sql(
    `delete from private.last_shares where true; ${/^insert into private\.last_shares[^;]+/m.exec(migration)![0]}`,
  );
  expect(await shown()).toEqual(recorded);
});

test('a Rough that arrives after the Stop that followed it still counts for the next share', async () => {
  const { me, partner, pair } = await sharing(stage);
  const tapped_at = (await me.call('get_overview')).server_time;
  await me.call('stop_share', pair);
  await me.call('set_precision', { ...pair, precision_level: 'approximate', tapped_at });
  expect((await lastShare(me, pair)).my_precision).toBe('approximate');
  expect((await lastShare(partner, pair)).my_precision).toBe('exact');
});
