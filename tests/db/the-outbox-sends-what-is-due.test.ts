import { expect, test } from 'vitest';
import { claim, sent, subscribe } from './helpers/notices.ts';
import { DAY_S, MINUTE_S, sharing } from './helpers/scenes.ts';
import { useStage } from './helpers/stage.ts';

const stage = useStage();

async function hasWork() {
  await stage.sql("select public.keep_push_keys('public', 'private')");
  const [row] = await stage.sql('select private.outbox_has_work() as has_work');
  await stage.sql("delete from private.push_keys where public_key = 'public'");
  return row!.has_work;
}

async function dueReminder() {
  const anna = await stage.person('Anna');
  await anna.call('link_tracker');
  await subscribe(anna);
  await stage.advanceClock(DAY_S);
  return anna;
}

test('a scheduler finds work only when a notice or another try is due', async () => {
  await dueReminder();
  expect(await hasWork()).toBe(true);
  await (await stage.person('Bram')).call('link_tracker');
  await claim(stage);
  expect(await hasWork()).toBe(false);
  await stage.advanceClock(MINUTE_S);
  expect(await hasWork()).toBe(true);
});

test('a reminder reaches a device that subscribed after it was planned', async () => {
  const anna = await stage.person('Anna');
  await anna.call('link_tracker');
  expect(await sent(stage)).toEqual([]);
  await subscribe(anna);
  await stage.advanceClock(DAY_S);
  expect(await sent(stage)).toEqual(['Anna: new_tracker']);
});

test('a subscription that the push service has dropped is forgotten', async () => {
  const anna = await dueReminder();
  const [{ id, subscription }] = await claim(stage);
  await stage.sql('select public.finish_message($1, $2)', [id, subscription.endpoint]);
  expect(await anna.call('get_push_settings')).toMatchObject({ endpoint: null });
});

test('a share that is about to end from its start gets no warning', async () => {
  await sharing(stage, 'inviter', { duration_s: 4 * MINUTE_S });
  expect(await stage.count("notices where kind = 'ending'")).toBe(0);
});
