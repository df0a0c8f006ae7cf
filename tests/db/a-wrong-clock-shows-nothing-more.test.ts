import { describe, expect, test } from 'vitest';
import { accept, DAY_S, GHENT, HOUR_S, LEUVEN, MINUTE_S, propose, sharing, watching } from './helpers/scenes.ts';
import { useStage } from './helpers/stage.ts';
import { linkTracker } from './helpers/tracker.ts';
import { lastLine, linesOfKind, look, refusal, secondsBetween, shareSeenBy } from './helpers/views.ts';

const stage = useStage();
const step = (index: number) => ({ lat: GHENT.lat + index / 8, lon: GHENT.lon });

async function tracked() {
  const scene = await sharing(stage, 'inviter', { duration_s: DAY_S });
  const tracker = await linkTracker(stage, scene.me);
  await stage.advanceClock(10 * MINUTE_S);

  /** Posts a fresh fix every 15 s, and says of each whether the partner saw it. */
  async function walk(count: number, lead_s: number) {
    const seen = [];
    for (let index = 0; index < count; index += 1) {
      await stage.advanceClock(15);
      const place = { lat: 10 + index, lon: lead_s / 1000 };
      await tracker.post(place, lead_s);
      const position = await look(scene.partner, scene.pair);
      seen.push(position?.lat === place.lat && position.lon === place.lon);
    }
    return seen;
  }
  const ageS = async () =>
    ((await stage.nowMs()) - Date.parse((await look(scene.partner, scene.pair)).taken_at)) / 1000;
  return { ...scene, tracker, walk, ageS };
}

describe("a tracker's clock", () => {
  test.each([30, 72, HOUR_S])('that is steadily %i s ahead is corrected from the second post on', async (lead_s) => {
    const { tracker, walk, ageS } = await tracked();
    expect([await walk(1, lead_s), await tracker.outcome()]).toEqual([[false], 'clock_ahead']);
    expect([await walk(3, lead_s), await tracker.outcome()]).toEqual([[true, true, true], 'stored']);
    expect(await ageS()).toBeCloseTo(5, -1.05);
  });

  test.each([72, DAY_S, 1e290])(
    'that is once %d s ahead changes nothing, also if that post comes twice',
    async (lead_s) => {
      const { me, partner, pair, tracker, walk, ageS } = await tracked();
      const stray = { ...LEUVEN, taken_at_ms: (await stage.nowMs()) + lead_s * 1000 };
      for (const _ of [1, 2]) await tracker.post(stray);
      expect(await look(partner, pair)).toBeNull();
      await stage.advanceClock(2 * MINUTE_S);
      expect(await walk(1, 0)).toEqual([true]);
      expect(await ageS()).toBeLessThan(15);
      await me.call('pause_share', pair);
      await me.call('resume_share', pair);
      expect(await walk(1, 0)).toEqual([true]);
    },
  );

  test.each([
    [30, 1],
    [30, 3],
    [8, 2],
  ])('that is %i s ahead, after %i posts, never shows a fix from a pause', async (lead_s, posts) => {
    const { me, partner, pair, tracker, walk } = await tracked();
    await walk(posts, lead_s);
    await me.call('pause_share', pair);
    await stage.advanceClock(MINUTE_S);
    const lastMs = (await stage.nowMs()) + (lead_s - 1) * 1000;
    await me.call('resume_share', pair);
    // They come in at the pace at which they were taken, which looks like a clock that was put right.
    await stage.advanceClock(2);
    for (const before_s of [27, 18, 9, 0].filter((each) => each < lead_s)) {
      await stage.advanceClock(before_s === 27 ? 0 : 9);
      await tracker.post({ ...LEUVEN, taken_at_ms: lastMs - before_s * 1000 });
      expect(await look(partner, pair)).toBeNull();
    }
    await stage.advanceClock(MINUTE_S);
    expect((await walk(2, lead_s)).at(-1)).toBe(true);
  });

  test('that was ahead and is put right is believed again', async () => {
    const { walk, ageS } = await tracked();
    await walk(2, HOUR_S);
    expect(await walk(4, 0)).toEqual([false, false, true, true]);
    expect(await ageS()).toBeLessThan(15);
  });

  test('that is behind looks like a queue, and its owner is told', async () => {
    const { me, pair, tracker, walk } = await tracked();
    await me.call('pause_share', pair);
    await me.call('resume_share', pair);
    expect([await walk(2, -120), await tracker.outcome()]).toEqual([[false, false], 'too_old']);
  });
});

describe('a queue from a tunnel, oldest first', () => {
  test.each([
    ['exact', 3],
    ['approximate', 3],
  ])('ends with its newest fix on an %s side', async (precision_level, last) => {
    const { me, partner, pair, tracker } = await tracked();
    await me.call('set_precision', { ...pair, precision_level });
    await stage.advanceClock(20 * MINUTE_S);
    for (const index of [0, 1, 2, 3]) await tracker.post(step(index), (index - last) * 5.1 * MINUTE_S);
    expect((await look(partner, pair)).lat).toBeCloseTo(step(last).lat, 1);
  });
});

describe("when the server's clock steps back an hour", () => {
  test.each(['exact', 'approximate'])(
    'new %s fixes show, and one from before the yes does not',
    async (precision_level) => {
      const { me, partner, pair } = await sharing(stage);
      await me.call('set_precision', { ...pair, precision_level });
      await me.call('publish_position', GHENT);
      await stage.advanceClock(-HOUR_S);
      await me.call('publish_position', { ...GHENT, age_ms: 60_000 });
      expect(await look(partner, pair)).toBeNull();
      await me.call('publish_position', LEUVEN);
      expect((await look(partner, pair)).lat).toBeCloseTo(LEUVEN.lat, 1);
    },
  );

  test('an ended look stays ended, also when its time comes round again', async () => {
    const { me, partner, pair } = await watching(stage);
    await stage.advanceClock(2 * MINUTE_S - HOUR_S);
    await expect(me.call('read_position', pair)).rejects.toMatchObject(refusal('look_required'));
    expect(await shareSeenBy(partner, pair)).toMatchObject({ partner_is_looking: false });
    await stage.sql('select private.sweep()');
    await stage.advanceClock(HOUR_S - 90);
    await expect(me.call('read_position', pair)).rejects.toMatchObject(refusal('look_required'));
  });

  test('the next look is logged, and no length is negative', async () => {
    const { me, pair } = await watching(stage);
    await stage.advanceClock(-HOUR_S);
    await me.call('open_look', pair);
    await me.call('stop_share', pair);
    expect(await lastLine(me, pair)).toMatchObject({ detail: { receipt: { lasted_s: 0 } } });
    const looks = await linesOfKind(me, pair, 'looked');
    expect(looks.map(({ at, until }) => secondsBetween(at, until!) >= 0)).toEqual([true, true, true]);
  });

  test.each([0, 2 * HOUR_S])('a no beats the yes before it, delivered %i s later', async (delay_s) => {
    const { me, pair } = await sharing(stage, 'inviter', { duration_s: DAY_S });
    await propose(me, pair, { duration_s: DAY_S });
    await stage.advanceClock(-HOUR_S);
    const tapped_at = new Date(await stage.nowMs()).toISOString();
    if (delay_s > 0) await stage.sql('select private.sweep()');
    await stage.advanceClock(delay_s);
    await me.call('stop_share', { ...pair, tapped_at });
    expect((await me.call('get_overview')).pairs).toMatchObject([{ share: null, proposal: null }]);
  });

  test('an earlier no holds up no new yes', async () => {
    const { me, partner, pair } = await sharing(stage);
    await me.call('stop_share', pair);
    await stage.advanceClock(-HOUR_S);
    await accept(partner, await propose(me, pair, { tapped_at: new Date(await stage.nowMs()).toISOString() }));
    expect(await shareSeenBy(me, pair)).toMatchObject({ live: true });
  });
});
