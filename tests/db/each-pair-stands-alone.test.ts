import { expect, test } from 'vitest';
import { connect, GHENT, LEUVEN, propose, watching } from './helpers/scenes.ts';
import { useStage } from './helpers/stage.ts';
import { logOf, look, pairSeenBy, refusal, shareSeenBy } from './helpers/views.ts';

const stage = useStage();

async function family() {
  const parent = await stage.person('Anna');
  const [bram, cleo] = [await stage.person('Bram'), await stage.person('Cleo')];
  const withBram = await connect(parent, bram, { direction: 'mine' });
  const withCleo = await connect(parent, cleo, { direction: 'mine' });
  return { parent, bram, cleo, withBram, withCleo };
}

test("one fix reaches each share at that share's precision", async () => {
  const { parent, bram, cleo, withBram, withCleo } = await family();
  await parent.call('set_precision', { ...withCleo, precision_level: 'approximate' });
  await parent.call('publish_position', GHENT);
  expect(await look(bram, withBram)).toMatchObject({ ...GHENT, precision: 'exact' });
  const area = await look(cleo, withCleo);
  expect(area.precision).toBe('approximate');
  expect(area.lat).not.toBe(GHENT.lat);
});

test.each(['pause_share', 'stop_share', 'unpair'])('%s touches only its own pair', async (no) => {
  const { parent, cleo, withBram, withCleo } = await family();
  await parent.call('publish_position', GHENT);
  await cleo.call('open_look', withCleo);
  await propose(parent, withCleo);
  const before = [await pairSeenBy(parent, withCleo), await logOf(cleo, withCleo)];
  await parent.call(no, withBram);
  expect([await pairSeenBy(parent, withCleo), await logOf(cleo, withCleo)]).toEqual(before);
  expect((await cleo.call('read_position', withCleo)).position).toMatchObject(GHENT);
  expect(await parent.call('publish_position', LEUVEN)).toEqual({ sharing: true, watched: true });
  expect(await stage.count('positions')).toBe(1);
});

test('a look at one person opens no other', async () => {
  const { me, pair } = await watching(stage);
  const withCleo = await connect(me, await stage.person('Cleo'));
  expect((await me.call('read_position', pair)).position).toMatchObject(LEUVEN);
  await expect(me.call('read_position', withCleo)).rejects.toMatchObject(refusal('look_required'));
  expect(await look(me, withCleo)).toBeNull();
});

test('a new share does not get the fix that an older one holds', async () => {
  const { me } = await watching(stage);
  const cleo = await stage.person('Cleo');
  expect(await look(cleo, await connect(me, cleo))).toBeNull();
});

test('my partners learn nothing of each other', async () => {
  const { parent, bram, cleo, withBram, withCleo } = await family();
  await look(cleo, withCleo);
  expect(await shareSeenBy(parent, withBram)).toMatchObject({ partner_is_looking: false });
  const everything = JSON.stringify([await bram.call('get_overview'), await bram.call('export_my_data')]);
  for (const secret of [cleo.id, 'Cleo', withCleo.pair_id]) expect(everything).not.toContain(secret);
});
