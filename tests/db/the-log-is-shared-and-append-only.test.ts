import { expect, test } from 'vitest';
import { GHENT, LEUVEN, MINUTE_S, sharing, SIDES, watching } from './helpers/scenes.ts';
import { useStage } from './helpers/stage.ts';
import { kindsIn, logOf, look } from './helpers/views.ts';

const stage = useStage();

test.each(SIDES)('both read the same story when the %s acts', async (side) => {
  const { me, partner, pair } = await sharing(stage, side);
  const [inviter, invited] = side === 'inviter' ? [me, partner] : [partner, me];
  await me.call('publish_position', GHENT);
  await look(partner, pair);
  await me.call('set_precision', { ...pair, precision_level: 'approximate' });
  for (const step of ['pause_share', 'resume_share', 'stop_share', 'unpair']) {
    await me.call(step, pair);
  }
  const log = await logOf(me, pair);
  expect(await logOf(partner, pair)).toEqual(log);
  expect(log.map((line) => [line.kind, line.actor_id])).toEqual([
    ['paired', invited.id],
    ['proposed', invited.id],
    ['accepted', inviter.id],
    ['looked', partner.id],
    ['precision_changed', me.id],
    ['paused', me.id],
    ['resumed', me.id],
    ['stopped', me.id],
    ['unpaired', me.id],
  ]);
  expect(JSON.stringify(log)).not.toMatch(/51\.05|3\.717|127\.0\.0\.1/);
});

test('the log is paged, newest first, by rising whole ids', async () => {
  const { me, pair } = await sharing(stage);
  for (let round = 0; round < 26; round += 1) {
    await me.call('pause_share', pair);
    await me.call('resume_share', pair);
  }
  const first = await me.call('list_events', pair);
  const second = await me.call('list_events', { ...pair, before_id: first.at(-1).id });
  expect([first.length, second.length]).toEqual([50, 5]);
  const ids = [...first, ...second].map((line) => line.id);
  expect(ids.every(Number.isInteger)).toBe(true);
  expect(ids).toEqual([...new Set(ids)].sort((a, b) => b - a));
  expect(await me.call('list_events', { ...pair, max_count: 2 })).toEqual(first.slice(0, 2));
});

test('account events are private, and apart from pair events', async () => {
  const { me, partner, pair } = await sharing(stage);
  await me.call('export_my_data');
  expect(await kindsIn(me)).toContain('exported');
  expect(await kindsIn(me)).not.toContain('accepted');
  expect(await kindsIn(partner)).not.toContain('exported');
  expect(await kindsIn(partner, pair)).not.toContain('exported');
});

test('reading, publishing and going quiet leave no line', async () => {
  const { me, partner, pair } = await watching(stage);
  const log = await logOf(me, pair);
  await partner.call('read_position', pair);
  await me.call('publish_position', LEUVEN);
  await stage.advanceClock(30 * MINUTE_S);
  await stage.sql('select private.sweep()');
  expect((await logOf(partner, pair)).map(({ id }) => id)).toEqual(log.map(({ id }) => id));
});

test.each([
  "update private.events set kind = 'paused' where kind = 'looked'",
  "update private.events set at = at - interval '1 day' where kind = 'looked'",
  "update private.events set actor_id = gen_random_uuid() where kind = 'looked'",
  `update private.events set detail = '{"duration_s": 1}' where kind = 'accepted'`,
  "delete from private.events where kind = 'looked'",
  'truncate private.events cascade',
])('even a slip by the database owner cannot: %s', async (statement) => {
  const { me, pair } = await watching(stage);
  const log = await logOf(me, pair);
  await expect(stage.sql(statement)).rejects.toThrow(/append.only/);
  expect(await logOf(me, pair)).toEqual(log);
});
