import { describe, expect, test } from 'vitest';
import { usePings } from './helpers/pings.ts';
import { accept, DAY_S, GHENT, HOUR_S, invite, LEUVEN, MINUTE_S, propose, proposed } from './helpers/scenes.ts';
import { sharing, watching } from './helpers/scenes.ts';
import { useStage } from './helpers/stage.ts';
import { linkTracker } from './helpers/tracker.ts';
import {
  lastLine,
  linesOfKind,
  logOf,
  look,
  pairSeenBy,
  refusal,
  secondsBetween,
  shareSeenBy,
} from './helpers/views.ts';

const stage = useStage();
const listen = usePings(stage);
const CHANGED = { event: 'changed' };

describe('a look', () => {
  test('that is closed after 12 s is logged as that, and reads nothing more', async () => {
    const { me, partner, pair } = await watching(stage);
    await stage.advanceClock(12);
    const ear = await listen(partner);
    await me.call('close_look', pair);
    expect(await ear.received()).toEqual([CHANGED]);
    await expect(me.call('read_position', pair)).rejects.toMatchObject(refusal('look_required'));
    expect(await shareSeenBy(partner, pair)).toMatchObject({ partner_is_looking: false });
    await stage.advanceClock(20);
    await me.call('close_look', pair);
    const [mine, theirs] = await linesOfKind(partner, pair, 'looked');
    expect([mine, theirs]).toMatchObject([{ ongoing: false }, { ongoing: true }]);
    expect(secondsBetween(mine!.at, mine!.until!)).toBeCloseTo(12, -1);
    // Closing it again has not kept its line open for longer.
    await stage.advanceClock(45);
    await me.call('open_look', pair);
    expect(await linesOfKind(partner, pair, 'looked')).toHaveLength(3);
  });

  test('that is opened again within a minute goes on in the same line', async () => {
    const { me, partner, pair } = await sharing(stage);
    const ear = await listen(partner);
    const lines = [];
    for (const away_s of [0, 50, 61]) {
      await stage.advanceClock(away_s);
      await ear.received();
      await me.call('open_look', pair);
      expect(await ear.received()).toEqual([CHANGED]);
      await stage.advanceClock(30);
      await stage.sql('select private.sweep()');
      await me.call('close_look', pair);
      lines.push((await linesOfKind(partner, pair, 'looked')).length);
    }
    expect(lines).toEqual([1, 1, 2]);
  });

  test('never ends in the future, in the log or in the export', async () => {
    const { me, pair } = await watching(stage);
    const lines = [...(await logOf(me, pair)), ...(await me.call('export_my_data')).pairs[0].events];
    const ends = lines.filter(({ ongoing }) => ongoing).map(({ until }) => Date.parse(until));
    expect(ends).toHaveLength(4);
    expect(Math.max(...ends)).toBeLessThanOrEqual(await stage.nowMs());
  });

  test('can be closed when there is none, and no share', async () => {
    const { me, pair } = await proposed(stage);
    expect(await me.call('close_look', pair)).toBeNull();
  });
});

test('both are told when a held-back area will show, and it does', async () => {
  const { me, partner, pair } = await sharing(stage);
  const dueAt = async () => {
    await partner.call('open_look', pair);
    const { area_due_at } = await partner.call('read_position', pair);
    expect((await shareSeenBy(me, pair)).my_area_due_at).toBe(area_due_at);
    return area_due_at && Math.round((Date.parse(area_due_at) - (await stage.nowMs())) / 60_000);
  };
  const choose = (precision_level: string) => me.call('set_precision', { ...pair, precision_level });
  await choose('approximate');
  await me.call('publish_position', GHENT);
  expect(await dueAt()).toBeNull();
  await choose('exact');
  expect(await dueAt()).toBeNull();
  await choose('approximate');
  await stage.advanceClock(MINUTE_S);
  expect(await dueAt()).toBe(4);
  await stage.advanceClock(4 * MINUTE_S);
  expect(await dueAt()).toBeNull();
  await me.call('publish_position', GHENT);
  expect(await look(partner, pair)).toMatchObject({ precision: 'approximate' });
});

describe('a poor fix', () => {
  const GOOD = { lat: 48.1, lon: 11.5, accuracy_m: 8 };
  const POOR = { lat: 48.145, lon: 11.5, accuracy_m: 2000 };

  test('does not replace a good one for a minute', async () => {
    const { me, partner, pair } = await sharing(stage);
    const seen = [];
    for (const [wait_s, fix] of [
      [0, GOOD],
      [1, POOR],
      [1, { ...GOOD, accuracy_m: 208 }],
      [61, POOR],
      [1, GOOD],
    ] as const) {
      await stage.advanceClock(wait_s);
      await me.call('publish_position', fix);
      seen.push((await look(partner, pair)).accuracy_m);
    }
    expect(seen).toEqual([8, 8, 208, 2000, 8]);
  });

  test('does not hold an area wrong, and good ones keep the pace', async () => {
    const { me, partner, pair } = await sharing(stage);
    await me.call('set_precision', { ...pair, precision_level: 'approximate' });
    await stage.advanceClock(MINUTE_S);
    await me.call('publish_position', POOR);
    await me.call('publish_position', { ...LEUVEN, age_ms: 10_000 });
    expect(await look(partner, pair)).toMatchObject({ accuracy_m: 5000 });
    for (const fix of [GOOD, POOR, { ...LEUVEN, accuracy_m: 1 }]) await me.call('publish_position', fix);
    const area = await look(partner, pair);
    expect([area.accuracy_m, Math.abs(area.lat - GOOD.lat) < 0.02]).toEqual([3000, true]);
  });
});

test("a tracker's owner learns what became of each post, and of an SOS, and is pinged once for each change", async () => {
  const { me, pair } = await sharing(stage);
  const [tracker, ear] = [await linkTracker(stage, me), await listen(me)];
  async function told(place: object, lead_s = 0) {
    await ear.received();
    await tracker.post(place, lead_s);
    return [await tracker.outcome(), (await ear.received()).length];
  }
  expect(await tracker.outcome()).toBeNull();
  expect(await told(GHENT)).toEqual(['stored', 1]);
  expect(await told(LEUVEN)).toEqual(['stored', 0]);
  expect(await told(GHENT, -HOUR_S)).toEqual(['too_old', 1]);
  expect(await told({ lat: 0, lon: 0 })).toEqual(['no_position', 1]);
  expect(await told({ ...GHENT, taken_at_ms: null })).toEqual(['no_position', 0]);
  expect((await me.call('get_overview')).me.tracker.last_alarm_at).toBeNull();
  expect(await told({ lat: null, lon: null, alarm: true })).toEqual(['no_position', 1]);
  expect((await me.call('get_overview')).me.tracker.last_alarm_at).not.toBeNull();
  await (await stage.secondDevice(me)).call('become_sender');
  expect(await told(GHENT)).toEqual(['not_shared', 1]);
  await me.call('stop_share', pair);
  expect(await told(GHENT)).toEqual(['not_shared', 0]);
});

test("an invitation's terms are marked as the inviter's offer, and a renewal as a renewal", async () => {
  const [anna, bram] = [await stage.person('Anna'), await stage.person('Bram')];
  const { pair, proposal } = await invite(anna, bram, { direction: 'mine', duration_s: 30 * DAY_S });
  expect(await pairSeenBy(anna, pair)).toMatchObject({ has_shared: false, proposal: { invited: true } });
  await accept(anna, proposal);
  const renewal = await propose(anna, pair, { direction: 'mine', duration_s: DAY_S });
  expect(await pairSeenBy(bram, pair)).toMatchObject({
    share: { duration_s: 30 * DAY_S },
    proposal: { invited: false },
  });
  await accept(bram, renewal, null);
  expect(await pairSeenBy(bram, pair)).toMatchObject({ has_shared: true, share: { duration_s: DAY_S } });
  const marks = (await logOf(anna, pair)).slice(1).map(({ detail }) => [detail.invited, detail.renewal]);
  const [invited, renewed] = [
    [true, undefined],
    [undefined, true],
  ];
  expect(marks).toEqual([invited, invited, renewed, renewed]);
});

test('I am told that my last yes was declined or lapsed, until there is a new proposal', async () => {
  const { me, partner, pair, proposal } = await proposed(stage);
  const answers = async () => [(await pairSeenBy(me, pair)).last_answer, (await pairSeenBy(partner, pair)).last_answer];
  expect(await answers()).toEqual([null, null]);
  await partner.call('decline_share', proposal);
  expect(await answers()).toMatchObject([{ outcome: 'declined' }, null]);
  await me.call('decline_share', await propose(me, pair));
  expect(await answers()).toEqual([null, null]);
  await propose(me, pair);
  await stage.advanceClock(2 * HOUR_S);
  expect(await answers()).toEqual([{ outcome: 'lapsed', at: (await lastLine(me, pair)).at }, null]);
});

test('only the one who used a link can see its terms again, under the name that they knew', async () => {
  const [anna, bram, cleo] = [await stage.person('Anna'), await stage.person('Bram'), await stage.person('Cleo')];
  const args = { code: (await anna.call('create_invitation', { duration_s: HOUR_S })).code, or_used: true };
  const terms = { inviter_name: 'Anna', duration_s: HOUR_S, lasting: false, direction: 'both' };
  expect(await bram.call('preview_invitation', args)).toEqual(terms);
  const { pair_id } = await bram.call('redeem_invitation', { code: args.code, precision_level: 'exact' });
  await anna.call('forget_pair', { pair_id, block: true });
  await anna.call('set_profile', { display_name: 'Renamed' });
  expect(await bram.call('preview_invitation', args)).toEqual({ ...terms, used: true, pair_id });
  await expect(bram.call('preview_invitation', { code: args.code })).rejects.toMatchObject(refusal('not_found'));
  await expect(cleo.call('preview_invitation', args)).rejects.toMatchObject(refusal('not_found'));
});

test("saving a note keeps the partner's move, and moving keeps the partner's note", async () => {
  const { me, partner, pair } = await sharing(stage);
  const saveNote = (note: string) => me.call('set_meeting_note', { ...pair, note });
  await expect(saveNote('Nowhere yet')).rejects.toMatchObject(refusal('not_found'));
  await partner.call('set_meeting_point', { ...pair, ...GHENT });
  await saveNote(' At the door ');
  expect((await shareSeenBy(me, pair)).meeting_point).toEqual({ ...GHENT, note: 'At the door', set_by_me: false });
  await partner.call('set_meeting_point', { ...pair, ...LEUVEN, keep_note: true });
  expect((await shareSeenBy(me, pair)).meeting_point).toMatchObject({ ...LEUVEN, note: 'At the door' });
  await partner.call('pause_share', pair);
  await expect(saveNote('Paused')).rejects.toMatchObject(refusal('not_shared'));
});
