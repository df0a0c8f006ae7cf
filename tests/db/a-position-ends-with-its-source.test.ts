import { describe, expect, test } from 'vitest';
import { type Person, signUp } from '../support/people.ts';
import { sent, subscribe } from './helpers/notices.ts';
import { usePings } from './helpers/pings.ts';
import { connect, DAY_S, GHENT, LEUVEN, MINUTE_S, sharing, UNKNOWN_ID } from './helpers/scenes.ts';
import { useStage } from './helpers/stage.ts';
import { linkTracker } from './helpers/tracker.ts';
import { invalid, kindsIn, lastLine, linesOfKind, look, refusal, senderSeenBy } from './helpers/views.ts';

const stage = useStage();
const listen = usePings(stage);
const TOO_OLD = refusal('recent_sign_in_required');

type Ending = [string, (phone: Person, laptop: Person) => Promise<unknown>];
const signOut = (who: Person) => who.client.auth.signOut({ scope: 'local' });
const changePassword = (who: Person) =>
  who.client.auth.updateUser({ password: 'a new password', current_password: who.password });

const OF_THE_SIGN_IN: Ending[] = [
  ['a sign-out', signOut],
  ['a sign-out everywhere', (_phone, laptop) => laptop.client.auth.signOut({ scope: 'global' })],
  ['ending it elsewhere', (phone, laptop) => laptop.call('end_sign_in', { sign_in_id: phone.signInId })],
  ['a new password elsewhere', (_phone, laptop) => changePassword(laptop)],
  ['a takeover and then a sign-out', (phone, laptop) => laptop.call('become_sender').then(() => signOut(phone))],
];
const OF_THE_TRACKER: Ending[] = [
  ['removing it', (_phone, laptop) => laptop.call('remove_tracker')],
  ['linking another', (phone) => phone.call('link_tracker')],
  ['a new password on the phone', changePassword],
];

/** On an account of its own, because some of the endings change the password. */
async function watched(source: string) {
  const [phone, bram] = [await signUp(stage.server, 'Anna'), await stage.person('Bram')];
  await stage.makeRecent(phone);
  const pair = await connect(phone, bram, { duration_s: 30 * DAY_S });
  const tracker = await linkTracker(stage, phone);
  await (source === 'tracker' ? tracker.post(GHENT) : phone.call('publish_position', GHENT));
  await bram.call('publish_position', LEUVEN);
  expect(await look(bram, pair)).toMatchObject(GHENT);
  return { phone, laptop: await stage.secondDevice(phone), bram, pair };
}

describe.each([
  ['app', OF_THE_SIGN_IN],
  ['tracker', [...OF_THE_SIGN_IN, ...OF_THE_TRACKER]],
])('what the %s sent', (source, endings) => {
  test.each(endings)('is erased by %s, and the viewer is pinged', async (_name, end) => {
    const { phone, laptop, bram, pair } = await watched(source);
    const ear = await listen(bram);
    await end(phone, laptop);
    expect(await stage.sql('select person_id from private.positions')).toEqual([{ person_id: bram.id }]);
    expect(await ear.received()).toContainEqual({ event: 'moved', ...pair });
  });
});

test('a position stays when a sign-in or tracker ends that did not send it', async () => {
  const { phone, laptop, bram, pair } = await watched('app');
  await phone.call('remove_tracker');
  await signOut(laptop);
  expect(await look(bram, pair)).toMatchObject(GHENT);
});

test('what a tracker sent is unreadable as soon as its key runs out, and then swept', async () => {
  const { me, partner, pair } = await sharing(stage, 'inviter', { duration_s: 30 * DAY_S });
  await (await linkTracker(stage, me)).post(GHENT);
  await stage.sql('update private.trackers set expires_at = private.now() where true');
  await partner.call('link_tracker');
  expect(await look(partner, pair)).toBeNull();
  await stage.sql('select private.sweep()');
  expect(await stage.count('positions')).toBe(0);
});

test('a new password is in the account log', async () => {
  const anna = await signUp(stage.server, 'Anna');
  await anna.client.auth.updateUser({ data: { locale: 'nl' } });
  await changePassword(anna);
  expect(await kindsIn(anna)).toEqual(['signed_in', 'password_changed']);
});

test('signing in again after a sign-out is no takeover', async () => {
  const { me } = await sharing(stage);
  const again = await stage.secondDevice(me);
  await signOut(me);
  await again.call('become_sender');
  expect(await kindsIn(again)).not.toContain('sender_changed');
});

test('an app may swap its sign-in for a fresh one, link a tracker and go on sending', async () => {
  const { me: old, partner, pair } = await sharing(stage);
  await stage.advanceClock(11 * MINUTE_S);
  const fresh = await stage.secondDevice(old);
  await fresh.call('become_sender');
  await signOut(old);
  await (await linkTracker(stage, fresh)).post(GHENT);
  expect(await look(partner, pair)).toMatchObject(GHENT);
});

describe('checking the password', () => {
  async function oldPhone() {
    const { me: phone } = await sharing(stage);
    await subscribe(phone);
    await stage.advanceClock(11 * MINUTE_S);
    await sent(stage);
    return { phone, args: { sign_in_id: phone.signInId } };
  }

  test('makes one sign-in recent for 10 minutes, with no takeover, push or sign-in left behind', async () => {
    const { phone, args } = await oldPhone();
    const side = await stage.secondDevice(phone);
    const signedIn = await lastLine(phone);
    expect(await sent(stage)).toEqual([]);
    await side.call('confirm_sign_in', args);
    expect(await lastLine(phone)).toMatchObject({ kind: 'password_checked', detail: { replaces: signedIn.id } });
    expect(await phone.call('list_sign_ins')).toHaveLength(1);
    await stage.advanceClock(9 * MINUTE_S);
    await phone.call('link_tracker');
    expect([await senderSeenBy(phone), await sent(stage)]).toEqual(['this_device', []]);
    await stage.advanceClock(2 * MINUTE_S);
    await expect(phone.call('link_tracker')).rejects.toMatchObject(TOO_OLD);
  });

  test.each(['get_overview', 'export_my_data', 'become_sender', 'link_tracker', 'open_look'])(
    'cannot hide a sign-in that has called %s',
    async (name) => {
      const { phone, args } = await oldPhone();
      const pair_id = (await phone.call('get_overview')).pairs[0].id;
      const intruder = await stage.secondDevice(phone);
      await intruder.call(name, name === 'open_look' ? { pair_id } : {});
      await intruder.call('confirm_sign_in', args);
      expect((await linesOfKind(phone, undefined, 'password_checked')).map(({ detail }) => detail)).toEqual([{}]);
      await stage.advanceClock(10);
      expect(await sent(stage)).toEqual(['Anna: signed_in']);
    },
  );

  test('hides no other new sign-in, which is not told of itself either', async () => {
    const { phone, args } = await oldPhone();
    await subscribe(await stage.secondDevice(phone), 'Laptop');
    await (await stage.secondDevice(phone)).call('confirm_sign_in', args);
    await stage.advanceClock(10);
    expect(await sent(stage)).toEqual(['Anna: signed_in']);
  });

  test('cannot be passed on by a sign-in that was only checked itself', async () => {
    const { phone, args } = await oldPhone();
    const side = await stage.secondDevice(phone);
    await side.call('confirm_sign_in', args);
    const laptop = await stage.secondDevice(phone);
    await expect(phone.call('confirm_sign_in', { sign_in_id: laptop.signInId })).rejects.toMatchObject(TOO_OLD);
  });

  test('is only for another sign-in of the same account', async () => {
    const { me, partner } = await sharing(stage);
    const confirm = (sign_in_id: string | null) => me.call('confirm_sign_in', { sign_in_id });
    for (const id of [partner.signInId, UNKNOWN_ID])
      await expect(confirm(id)).rejects.toMatchObject(refusal('not_found'));
    for (const id of [me.signInId, null]) await expect(confirm(id)).rejects.toMatchObject(invalid('sign_in_id'));
    expect(await senderSeenBy(me)).toBe('this_device');
  });
});
