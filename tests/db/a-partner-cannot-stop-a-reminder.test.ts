import { expect, test } from 'vitest';
import { claim, remindersOf, sent, subscribe } from './helpers/notices.ts';
import { accept, DAY_S, HOUR_S, propose, sharing, sharingOneWay, SIDES } from './helpers/scenes.ts';
import { useStage } from './helpers/stage.ts';
import { invalid, refusal } from './helpers/views.ts';

const stage = useStage();

test.each(SIDES)('the located %s is reminded once, in the app, by push and by mail', async (side) => {
  const { me, partner, pair } = await sharingOneWay(stage, side);
  await subscribe(me, 'me');
  await subscribe(partner, 'partner');
  await stage.advanceClock(8 * HOUR_S - 600);
  expect([await sent(stage, { byMail: true }), await remindersOf(me)]).toEqual([[], []]);
  await stage.advanceClock(16 * HOUR_S + 600);
  expect(await sent(stage, { byMail: true })).toEqual(['mail: new_pair', 'me: new_pair']);
  expect([await remindersOf(me), await remindersOf(partner)]).toEqual([['new_pair'], []]);

  await accept(partner, await propose(me, pair));
  await stage.advanceClock(DAY_S);
  expect(await sent(stage)).toEqual(['partner: new_pair']);
});

test.each(['stop_share', 'pause_share', 'unpair', 'delete_account'])(
  'the partner’s %s does not prevent it',
  async (name) => {
    const { me, partner, pair } = await sharingOneWay(stage);
    await partner.call(name, name === 'delete_account' ? {} : pair);
    await stage.advanceClock(DAY_S);
    expect(await claim(stage, { byMail: true })).toMatchObject([
      { kind: 'new_pair', partner_name: null, email: me.email },
    ]);
  },
);

test('a tracker is reminded of even when it was removed again, at a time that nobody can foresee', async () => {
  const anna = await stage.person('Anna');
  for (let round = 0; round < 60; round += 1) await anna.call('link_tracker');
  await anna.call('remove_tracker');
  const [hours] = await stage.sql(`
    select min(hours)::float, max(hours)::float from private.notices n, private.profiles p,
      lateral (select extract(epoch from n.due_at - p.created_at) / 3600 as hours) h where kind = 'new_tracker'`);
  expect(hours).toEqual({
    min: expect.toSatisfy((min) => min >= 8 && min < 14),
    max: expect.toSatisfy((max) => max > 18 && max < 24.1),
  });
  await stage.advanceClock(DAY_S);
  expect(await remindersOf(anna)).toEqual(['new_tracker']);
});

test('a long share is reminded of weekly, through renewals and pauses, until it is stopped', async () => {
  const { me, partner, pair } = await sharing(stage, 'inviter', { duration_s: 5 * DAY_S });
  await subscribe(me, 'me');
  const days: number[] = [];
  for (let day = 1; day <= 29; day += 1) {
    await stage.advanceClock(DAY_S);
    if (day === 3 || day === 8) await accept(partner, await propose(me, pair, { duration_s: 30 * DAY_S }));
    if (day === 13) await partner.call('pause_share', pair);
    if (day === 21) await partner.call('stop_share', pair);
    for (const line of await sent(stage)) if (line === 'me: weekly') days.push(day);
  }
  expect(days).toEqual([7, 14, 21]);
});

test('dismissing on one device leaves it on the others, for 30 days', async () => {
  const { me: phone, partner } = await sharingOneWay(stage);
  const laptop = await stage.secondDevice(phone);
  await stage.advanceClock(DAY_S);
  const [{ id }] = (await phone.call('get_overview')).reminders;
  await expect(partner.call('dismiss_reminder', { reminder_id: id })).rejects.toMatchObject(refusal('not_found'));
  await expect(phone.call('dismiss_reminder', { reminder_id: null })).rejects.toMatchObject(invalid('reminder_id'));
  await laptop.call('dismiss_reminder', { reminder_id: id });
  await sent(stage);
  await stage.sql('select private.sweep()');
  const later = await stage.secondDevice(phone);
  expect(await Promise.all([phone, laptop, later].map(remindersOf))).toEqual([['new_pair'], [], []]);
  await stage.advanceClock(30 * DAY_S);
  await stage.sql('select private.sweep()');
  expect(await remindersOf(phone)).toEqual([]);
});
