import { expect, test } from 'vitest';
import { claim, remindersOf, sent, subscribe } from './helpers/notices.ts';
import { accept, acceptLasting, connectLasting, DAY_S, HOUR_S, LASTING, pairIds, paired } from './helpers/scenes.ts';
import { propose, sharingLasting } from './helpers/scenes.ts';
import { useStage } from './helpers/stage.ts';

const stage = useStage();

/** What goes out on each of the given days and on the day before each, as lines such as "7 me: weekly". */
async function calendar(days: number[], onDay: Record<number, () => Promise<unknown>> = {}) {
  const lines: string[] = [];
  let today = 0;
  for (const day of days
    .flatMap((each) => [each - 1, each])
    .filter((each, index, all) => each > (all[index - 1] ?? 0))) {
    await stage.advanceClock((day - today) * DAY_S);
    today = day;
    for (const line of await sent(stage)) if (!line.endsWith('new_pair')) lines.push(`${day} ${line}`);
    await onDay[day]?.();
  }
  return lines;
}

test('reminders come within a day, after a week and then monthly, and a last call 3 days before the end', async () => {
  const { me } = await sharingLasting(stage);
  await subscribe(me, 'me');
  expect(await calendar([1, 7, 14, 37, 67, 87, 90, 97])).toEqual([
    '1 me: kept',
    '7 me: weekly',
    '37 me: monthly',
    '67 me: monthly',
    '87 me: unconfirmed',
  ]);
});

test("my confirmation starts my reminders anew, and leaves my partner's alone", async () => {
  const { me, partner, pair } = await sharingLasting(stage);
  await subscribe(me, 'me');
  await subscribe(partner, 'partner');
  const lines = await calendar([50, 51, 57, 67, 87], { 50: () => me.call('keep_sharing', pairIds(pair)) });
  expect(lines.filter((line) => !line.startsWith('49'))).toEqual([
    '51 me: kept',
    '57 me: weekly',
    '67 partner: monthly',
    '87 me: monthly',
    '87 partner: unconfirmed',
  ]);
});

test('one confirmation for several people brings each notice once, also after one of them has stopped', async () => {
  const { me, partner, pair } = await sharingLasting(stage);
  const others = [
    await connectLasting(me, await stage.person('Cleo')),
    await connectLasting(me, await stage.person('Dirk')),
  ];
  await me.call('keep_sharing', pairIds(pair, ...others));
  await subscribe(me, 'me');
  expect(await calendar([1, 7, 37, 67, 87], { 86: () => partner.call('stop_share', pair) })).toEqual([
    '1 me: kept',
    '7 me: weekly',
    '37 me: monthly',
    '67 me: monthly',
    '87 me: unconfirmed',
  ]);
});

test.each(['keep_sharing', 'stop_share', 'renewal'])(
  'a last call that is on its way is dropped after a %s',
  async (name) => {
    const { me, partner, pair } = await sharingLasting(stage);
    await subscribe(me, 'me');
    await stage.advanceClock(86 * DAY_S);
    await sent(stage);
    await stage.advanceClock(DAY_S);
    expect(await claim(stage, { byMail: true })).toMatchObject([
      { kind: 'unconfirmed', partner_name: null, email: null },
    ]);
    if (name === 'renewal') await accept(me, await propose(partner, pair));
    else await me.call(name, name === 'stop_share' ? pair : pairIds(pair));
    await stage.advanceClock(120);
    expect(await sent(stage)).toEqual([]);
  },
);

test.each(['decline_share', 'unpair', 'delete_account', 'stop_everything', 'restore'])(
  'the reminder of a lasting yes comes in spite of %s',
  async (name) => {
    const { me, partner, pair } = await paired(stage);
    const proposal = await propose(me, pair, LASTING);
    if (name === 'restore') await stage.sql('select private.end_everything_restored(now())');
    else if (name === 'stop_everything') await me.call(name);
    else await partner.call(name, { decline_share: proposal, unpair: pair }[name]);
    await stage.advanceClock(8 * HOUR_S - 600);
    expect(await remindersOf(me)).toEqual([]);
    await stage.advanceClock(16 * HOUR_S + 600);
    expect(await remindersOf(me)).toEqual(['kept']);
    expect(await claim(stage, { byMail: true })).toMatchObject([{ kind: 'kept', email: me.email, partner_name: null }]);
  },
);

test('a confirmation takes away no reminder that is already due', async () => {
  const { me, pair } = await sharingLasting(stage);
  await stage.advanceClock(8 * DAY_S);
  await me.call('keep_sharing', pairIds(pair));
  expect(await remindersOf(me)).toContain('weekly');
});

test('a yes that is not lasting plans none', async () => {
  const { me, partner, pair } = await paired(stage);
  await acceptLasting(partner, await propose(me, pair));
  expect(await stage.count("notices where kind = 'kept'")).toBe(0);
});

test('after every confirmation a reminder is at least 8 hours off, and repeating it adds none', async () => {
  const { me, pair } = await sharingLasting(stage);
  const farOff = `notices where person_id = '${me.id}' and kind = 'kept' and due_at > private.now() + interval '470 minutes'`;
  for (let round = 0; round < 12; round += 1) {
    await stage.advanceClock(3 * HOUR_S);
    await me.call('keep_sharing', pairIds(pair));
    expect(await stage.count(`${farOff} and due_at <= private.now() + interval '24 hours'`)).toBeGreaterThan(0);
  }
  await stage.sql("update private.notices set due_at = private.now() + interval '20 hours' where kind = 'kept'");
  const before = await stage.count('notices');
  await stage.advanceClock(120);
  await me.call('keep_sharing', pairIds(pair));
  expect(await stage.count('notices')).toBe(before);
});

test('a reminder says whether its reader has a tracker linked', async () => {
  const { me, partner } = await sharingLasting(stage);
  await me.call('link_tracker');
  await stage.advanceClock(DAY_S);
  const messages = await claim(stage, { byMail: true });
  for (const [who, tracker] of [
    [me, true],
    [partner, false],
  ] as const) {
    expect((await who.call('get_overview')).reminders).toContainEqual(
      expect.objectContaining({ kind: 'kept', tracker }),
    );
    expect(messages).toContainEqual(expect.objectContaining({ kind: 'kept', email: who.email, tracker }));
  }
});
