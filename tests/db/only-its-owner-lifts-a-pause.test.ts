import { describe, expect, test } from 'vitest';
import { accept, GHENT, HOUR_S, LEUVEN, propose, proposed, sharing, SIDES, watching } from './helpers/scenes.ts';
import { useStage } from './helpers/stage.ts';
import { kindsIn, linesOfKind, logOf, look, pairSeenBy, refusal, shareSeenBy } from './helpers/views.ts';

const stage = useStage();

describe.each(SIDES)('as the %s', (side) => {
  test('my pause hides both directions and erases both positions', async () => {
    const { me, partner, pair } = await watching(stage, side);
    await me.call('pause_share', pair);
    for (const who of [me, partner]) {
      await expect(who.call('read_position', pair)).rejects.toMatchObject(refusal('not_shared'));
      await expect(who.call('open_look', pair)).rejects.toMatchObject(refusal('not_shared'));
      expect(await who.call('publish_position', GHENT)).toEqual({ sharing: false, watched: false });
      expect(await shareSeenBy(who, pair)).toMatchObject({
        live: false,
        paused_by_me: who === me,
        paused_by_partner: who === partner,
        partner_is_looking: false,
      });
    }
    expect(await stage.count('positions')).toBe(0);
  });

  test('nothing my partner does, or that I merely open, lifts it', async () => {
    const { me, partner, pair } = await sharing(stage, side);
    await me.call('pause_share', pair);
    const log = await logOf(me, pair);
    const { code } = await partner.call('create_invitation', { duration_s: HOUR_S });
    await partner.call('resume_share', pair);
    await me.call('preview_invitation', { code });
    await me.call('pause_share', pair);
    await me.call('become_sender');
    expect(await shareSeenBy(me, pair)).toMatchObject({ live: false, paused_by_me: true });
    expect(await logOf(me, pair)).toEqual(log);
  });

  test('two pauses need two resumes', async () => {
    const { me, partner, pair } = await sharing(stage, side);
    await me.call('pause_share', pair);
    await partner.call('pause_share', pair);
    await me.call('resume_share', pair);
    expect(await shareSeenBy(me, pair)).toMatchObject({ live: false, paused_by_me: false });
    await partner.call('resume_share', pair);
    expect(await shareSeenBy(me, pair)).toMatchObject({ live: true });
  });

  test('after a resume it takes a new look and a new fix', async () => {
    const { me, partner, pair } = await watching(stage, side);
    await me.call('pause_share', pair);
    await stage.advanceClock(30);
    await me.call('resume_share', pair);
    await expect(me.call('read_position', pair)).rejects.toMatchObject(refusal('look_required'));
    for (const who of [me, partner]) await who.call('publish_position', { ...GHENT, age_ms: 15_000 });
    expect([await look(me, pair), await look(partner, pair)]).toEqual([null, null]);
    await me.call('publish_position', LEUVEN);
    expect(await look(partner, pair)).toMatchObject(LEUVEN);
  });

  test('repeating my resume changes nothing', async () => {
    const { me, partner, pair } = await sharing(stage, side);
    await me.call('pause_share', pair);
    await me.call('resume_share', pair);
    await stage.advanceClock(30);
    await me.call('resume_share', pair);
    expect(await linesOfKind(me, pair, 'resumed')).toHaveLength(1);
    await me.call('publish_position', { ...GHENT, age_ms: 15_000 });
    expect(await look(partner, pair)).toMatchObject(GHENT);
  });

  test('the clock runs through a pause', async () => {
    const { me, pair } = await sharing(stage, side);
    await me.call('pause_share', pair);
    await stage.advanceClock(HOUR_S + 1);
    await expect(me.call('resume_share', pair)).rejects.toMatchObject(refusal('not_shared'));
    expect((await kindsIn(me, pair)).slice(-2)).toEqual(['paused', 'expired']);
  });

  test("my pause withdraws my own proposal, not my partner's", async () => {
    const { me, partner, pair } = await sharing(stage, side);
    const renewal = await propose(me, pair);
    await partner.call('pause_share', pair);
    expect((await pairSeenBy(me, pair)).proposal).not.toBeNull();
    await me.call('pause_share', pair);
    await expect(accept(partner, renewal)).rejects.toMatchObject(refusal('not_found'));
    expect(await linesOfKind(me, pair, 'withdrawn')).toMatchObject([{ actor_id: me.id }]);
  });

  test('my pause withdraws my proposal even with no share yet', async () => {
    const { me, partner, pair, proposal } = await proposed(stage, side);
    await me.call('pause_share', pair);
    await expect(accept(partner, proposal)).rejects.toMatchObject(refusal('not_found'));
  });

  test('either of us can stop during my pause', async () => {
    const { me, partner, pair } = await sharing(stage, side);
    await me.call('pause_share', pair);
    await partner.call('stop_share', pair);
    expect(await shareSeenBy(me, pair)).toBeNull();
  });
});
