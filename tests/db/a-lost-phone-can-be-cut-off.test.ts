import { expect, test } from 'vitest';
import { connect, GHENT, HOUR_S, invite, LEUVEN, MINUTE_S, sharing, SIDES, watching } from './helpers/scenes.ts';
import { useStage } from './helpers/stage.ts';
import { kindsIn, lastLine, linesOfKind, look, refusal, senderSeenBy, shareSeenBy } from './helpers/views.ts';

const stage = useStage();
const SIGNED_OUT = refusal('signed_out');

test('my sign-ins are listed, and each is in my own log once', async () => {
  const { me } = await sharing(stage);
  const laptop = await stage.secondDevice(me);
  const signIns = await laptop.call('list_sign_ins');
  expect(signIns).toHaveLength(2);
  expect(signIns).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ id: me.signInId, this_device: false, is_sender: true }),
      expect.objectContaining({ id: laptop.signInId, this_device: true, is_sender: false }),
    ]),
  );
  const before = await linesOfKind(me, undefined, 'signed_in');
  await stage.secondDevice(me);
  expect(await linesOfKind(me, undefined, 'signed_in')).toHaveLength(before.length + 1);
});

test('an ended sign-in can neither send nor see', async () => {
  const { me: phone, pair } = await watching(stage);
  const laptop = await stage.secondDevice(phone);
  await stage.advanceClock(11 * MINUTE_S);
  await laptop.call('end_sign_in', { sign_in_id: phone.signInId });
  await expect(phone.call('publish_position', GHENT)).rejects.toMatchObject(SIGNED_OUT);
  await expect(phone.call('open_look', pair)).rejects.toMatchObject(SIGNED_OUT);
  expect((await phone.client.auth.refreshSession()).error).not.toBeNull();
  expect(await senderSeenBy(laptop)).toBeNull();
});

test("I cannot end somebody else's sign-in", async () => {
  const { me, partner } = await sharing(stage);
  await expect(me.call('end_sign_in', { sign_in_id: partner.signInId })).rejects.toMatchObject(refusal('not_found'));
  expect(await senderSeenBy(partner)).toBe('this_device');
});

test.each(SIDES)('stop_everything by the %s ends all but this sign-in and the pairs', async (side) => {
  const { me: phone, partner, pair } = await watching(stage, side);
  const cleo = await stage.person('Cleo');
  const [mine, theirs] = [await invite(cleo, phone), await invite(phone, await stage.person('Dirk'))];
  const { code } = await phone.call('create_invitation', { duration_s: HOUR_S });
  const laptop = await stage.secondDevice(phone);
  await stage.advanceClock(11 * MINUTE_S);
  await laptop.call('stop_everything');

  expect(await stage.count('positions')).toBe(0);
  const ended = { active: true, proposal: null, share: null };
  expect(await laptop.call('get_overview')).toMatchObject({
    pairs: [ended, ended, ended],
    invitations: [],
  });
  await expect(phone.call('get_overview')).rejects.toMatchObject(SIGNED_OUT);
  await expect(cleo.call('preview_invitation', { code })).rejects.toThrow('not_found');
  expect(await lastLine(laptop, mine.pair)).toMatchObject({ kind: 'withdrawn' });
  expect(await lastLine(laptop, theirs.pair)).toMatchObject({ kind: 'declined' });
  expect(await kindsIn(laptop)).toContain('stopped_everything');
  // To the partner it is an ordinary stop.
  expect(await lastLine(partner, pair)).toMatchObject({ kind: 'stopped', actor_id: phone.id });
  expect(JSON.stringify(await partner.call('export_my_data'))).not.toContain('stopped_everything');
});

test("stop_everything leaves other people's things alone", async () => {
  const { me, partner } = await sharing(stage);
  const theirs = await connect(partner, await stage.person('Cleo'));
  await partner.call('create_invitation', { duration_s: HOUR_S });
  await me.call('stop_everything');
  expect(await shareSeenBy(partner, theirs)).toMatchObject({ live: true });
  expect((await partner.call('get_overview')).invitations).toHaveLength(1);
});

test("ending the sender erases what it sent, and not my partner's position", async () => {
  const { me: phone, partner, pair } = await watching(stage);
  const laptop = await stage.secondDevice(phone);
  await laptop.call('end_sign_in', { sign_in_id: phone.signInId });
  expect(await look(partner, pair)).toBeNull();
  expect(await look(laptop, pair)).toMatchObject(LEUVEN);
});
