import { describe, expect, test } from 'vitest';
import { accept, GHENT, invite, paired, propose, proposed, sharing, SIDES, watching } from './helpers/scenes.ts';
import { useStage } from './helpers/stage.ts';
import { kindsIn, lastLine, logOf, look, pairSeenBy, refusal, shareSeenBy } from './helpers/views.ts';

const stage = useStage();

describe.each(SIDES)('as the %s', (side) => {
  test.each(['stop_share', 'unpair'])('%s hides and erases both positions', async (no) => {
    const { me, partner, pair } = await watching(stage, side);
    expect(await me.call(no, pair)).toBeNull();
    expect(await stage.count('positions')).toBe(0);
    for (const who of [me, partner]) {
      await expect(who.call('read_position', pair)).rejects.toMatchObject(refusal('not_shared'));
      await expect(who.call('open_look', pair)).rejects.toMatchObject(refusal('not_shared'));
      expect(await who.call('publish_position', GHENT)).toEqual({ sharing: false, watched: false });
      expect(await shareSeenBy(who, pair)).toBeNull();
    }
    expect(await stage.count('positions')).toBe(0);
  });

  test('my stop cancels my own open proposal', async () => {
    const { me, partner, pair, proposal } = await proposed(stage, side);
    await me.call('stop_share', pair);
    await expect(accept(partner, proposal)).rejects.toMatchObject(refusal('not_found'));
    expect(await lastLine(partner, pair)).toMatchObject({ kind: 'withdrawn', actor_id: me.id });
  });

  test("my stop cancels my partner's renewal", async () => {
    const { me, partner, pair } = await sharing(stage, side);
    const renewal = await propose(partner, pair);
    await me.call('stop_share', pair);
    await expect(accept(me, renewal)).rejects.toMatchObject(refusal('not_found'));
    expect((await logOf(partner, pair)).slice(-2)).toMatchObject([
      { kind: 'declined', actor_id: me.id },
      { kind: 'stopped', actor_id: me.id },
    ]);
  });

  test('an old accept or a resume does not undo a stop', async () => {
    const { me, partner, pair, proposal } = await proposed(stage, side);
    await accept(partner, proposal);
    await me.call('stop_share', pair);
    await Promise.allSettled([accept(partner, proposal)]);
    await expect(partner.call('resume_share', pair)).rejects.toMatchObject(refusal('not_shared'));
    expect(await shareSeenBy(me, pair)).toBeNull();
  });

  test('declining closes the proposal', async () => {
    const { me, partner, pair, proposal } = await proposed(stage, side);
    await partner.call('decline_share', proposal);
    expect(await lastLine(me, pair)).toMatchObject({ kind: 'declined', actor_id: partner.id });
    expect(await pairSeenBy(me, pair)).toMatchObject({ active: true, proposal: null, share: null });
    await expect(accept(partner, proposal)).rejects.toMatchObject(refusal('not_found'));
    await expect(me.call('decline_share', proposal)).rejects.toMatchObject(refusal('not_found'));
  });

  test('declining my own proposal withdraws it', async () => {
    const { me, partner, pair, proposal } = await proposed(stage, side);
    await me.call('decline_share', proposal);
    expect(await lastLine(partner, pair)).toMatchObject({ kind: 'withdrawn', actor_id: me.id });
    await expect(accept(partner, proposal)).rejects.toMatchObject(refusal('not_found'));
  });

  test('stop, pause and unpair succeed quietly when nothing is left to end', async () => {
    const { me, partner, pair } = await paired(stage, side);
    const log = await kindsIn(me, pair);
    for (const no of ['stop_share', 'pause_share', 'unpair', 'unpair', 'stop_share']) {
      expect(await me.call(no, pair)).toBeNull();
    }
    expect(await partner.call('pause_share', pair)).toBeNull();
    expect(await kindsIn(me, pair)).toEqual([...log, 'unpaired']);
  });

  test('after unpairing both keep the log, read-only', async () => {
    const { me, partner, pair } = await watching(stage, side);
    const renewal = await propose(me, pair);
    await me.call('unpair', pair);
    await expect(accept(partner, renewal)).rejects.toMatchObject(refusal('not_found'));
    for (const who of [me, partner]) {
      await expect(propose(who, pair)).rejects.toMatchObject(refusal('not_found'));
      expect(await pairSeenBy(who, pair)).toMatchObject({ active: false, proposal: null });
      expect((await kindsIn(who, pair)).slice(-2)).toEqual(['withdrawn', 'unpaired']);
    }
  });

  test('pairing again makes a new pair with a new log', async () => {
    const { me, partner, pair } = await sharing(stage, side);
    await me.call('unpair', pair);
    const { pair: newPair } = await invite(me, partner);
    expect(newPair).not.toEqual(pair);
    expect(await kindsIn(me, newPair)).toEqual(['paired', 'proposed']);
  });

  test('a new share inherits neither a position nor a look', async () => {
    const { me, partner, pair } = await watching(stage, side);
    await me.call('stop_share', pair);
    await accept(partner, await propose(me, pair));
    await expect(me.call('read_position', pair)).rejects.toMatchObject(refusal('look_required'));
    expect(await look(me, pair)).toBeNull();
  });
});
