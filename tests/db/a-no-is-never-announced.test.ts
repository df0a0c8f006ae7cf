import { describe, expect, test } from 'vitest';
import { SUBSCRIPTION } from './helpers/api-calls.ts';
import { claim, sent, subscribe } from './helpers/notices.ts';
import { accept, DAY_S, HOUR_S, MINUTE_S, paired, propose, type Side, SIDES } from './helpers/scenes.ts';
import { useStage } from './helpers/stage.ts';
import { invalid, secondsBetween, shareSeenBy } from './helpers/views.ts';

const stage = useStage();

async function subscribed(side?: Side) {
  const scene = await paired(stage, side);
  await subscribe(scene.me, 'me');
  await subscribe(scene.partner, 'partner');
  return scene;
}

async function subscribedAndSharing(side?: Side, terms = {}) {
  const scene = await subscribed(side);
  await accept(scene.partner, await propose(scene.me, scene.pair, terms));
  await sent(stage);
  return scene;
}

describe.each(SIDES)('for the %s', (side) => {
  test('a proposal, its acceptance and the coming end are each told once', async () => {
    const { me, partner, pair } = await subscribed(side);
    const proposal = await propose(me, pair);
    expect(await sent(stage)).toEqual(['partner: proposed']);
    await accept(partner, proposal);
    expect(await sent(stage)).toEqual(['me: accepted']);
    await stage.advanceClock(52 * MINUTE_S);
    await stage.sql('select private.sweep()');
    expect(await sent(stage)).toEqual([]);
    await stage.advanceClock(3 * MINUTE_S);
    await stage.sql('select private.sweep()');
    expect(await sent(stage)).toEqual(['me: ending', 'partner: ending']);
    await stage.advanceClock(HOUR_S);
    expect(await sent(stage)).toEqual([]);
  });

  test.each(['stop_share', 'pause_share', 'unpair', 'stop_everything'])('%s sends nothing', async (name) => {
    const { me, pair } = await subscribedAndSharing(side);
    await me.call(name, name === 'stop_everything' ? {} : pair);
    expect(await sent(stage, { byMail: true })).toEqual([]);
    await stage.advanceClock(55 * MINUTE_S);
    if (name !== 'pause_share') expect(await sent(stage, { byMail: true })).toEqual([]);
  });

  test('a decline sends nothing, and a proposal that is over is not sent late', async () => {
    const { me, partner, pair } = await subscribed(side);
    await partner.call('decline_share', await propose(me, pair));
    expect(await sent(stage, { byMail: true })).toEqual([]);
    await propose(me, pair);
    await stage.advanceClock(HOUR_S);
    expect(await sent(stage)).toEqual([]);
    await stage.sql('select private.sweep()');
    expect(await stage.count('notices')).toBe(0);
  });
});

test.each([
  [15 * MINUTE_S, 5 * MINUTE_S],
  [8 * HOUR_S, 48 * MINUTE_S],
  [30 * DAY_S, DAY_S],
])('a share of %d s is about to end in its last %d s', async (duration_s, notice_s) => {
  const { me, pair } = await subscribedAndSharing('inviter', { duration_s });
  const { warn_at, ends_at } = await shareSeenBy(me, pair);
  expect(secondsBetween(warn_at, ends_at)).toBe(notice_s);
});

test('a renewal takes back a warning that has not gone out, and an ended share gets none', async () => {
  const { me, partner, pair } = await subscribedAndSharing();
  await stage.advanceClock(55 * MINUTE_S);
  await accept(partner, await propose(me, pair));
  expect(await sent(stage)).toEqual(['me: accepted']);
  await stage.advanceClock(HOUR_S);
  expect(await sent(stage)).toEqual([]);
});

test('a new sign-in is told to the other devices, and a subscription ends with its own', async () => {
  const { me: phone, partner } = await subscribed();
  const laptop = await stage.secondDevice(phone);
  await subscribe(laptop, 'laptop');
  await laptop.call('get_overview');
  expect(await sent(stage, { byMail: true })).toEqual(['me: signed_in']);
  await phone.call('end_sign_in', { sign_in_id: laptop.signInId });
  await stage.secondDevice(phone);
  await stage.advanceClock(10);
  expect(await sent(stage)).toEqual(['me: signed_in']);
  await phone.call('unsubscribe_push');
  expect(await phone.call('get_push_settings')).toMatchObject({ endpoint: null });
  expect(await partner.call('get_push_settings')).toMatchObject({ endpoint: 'https://web.push.apple.com/partner' });
});

test('a message that is not finished is tried eleven times, with growing waits', async () => {
  const { me } = await subscribed();
  await stage.secondDevice(me);
  await stage.advanceClock(10);
  for (let tries = 0; tries < 11; tries += 1) {
    expect(await claim(stage)).toMatchObject([{ kind: 'signed_in', email: null }]);
    await stage.advanceClock(2 ** tries * 30);
    await stage.sql('select private.sweep()');
    expect(await claim(stage)).toEqual([]);
    await stage.advanceClock(2 ** tries * 30);
  }
  expect(await claim(stage)).toEqual([]);
  expect(await stage.count('outbox')).toBe(0);
});

test.each([
  'https://fcm.googleapis.com/fcm/send/a:b',
  'https://jmt17.google.com/fcm/send/a',
  'https://web.push.apple.com/a',
  'https://wns2-db5p.notify.windows.com/w/?token=a%2b',
])('%s is a push service', async (endpoint) => {
  const anna = await stage.person('Anna');
  await anna.call('subscribe_push', { ...SUBSCRIPTION, endpoint });
  expect(await anna.call('get_push_settings')).toMatchObject({ endpoint });
});

test.each([
  ['endpoint', 'http://fcm.googleapis.com/a'],
  ['endpoint', 'https://fcm.googleapis.com.example.com/a'],
  ['endpoint', 'https://fcm.googleapis.com@example.com/a'],
  ['endpoint', 'https://fcm.googleapis.com:8443/a'],
  ['endpoint', 'https://example.com/web.push.apple.com/'],
  ['endpoint', 'https://example.com\\.push.apple.com/'],
  ['endpoint', 'https://notpush.apple.com/a'],
  ['endpoint', 'https://web.push.apple.com/a\nb'],
  ['endpoint', `https://web.push.apple.com/${'a'.repeat(2048)}`],
  ['p256dh', 'short'],
  ['auth', null],
])('a subscription with a bad %s is refused (%#)', async (argument, value) => {
  const anna = await stage.person('Anna');
  await expect(anna.call('subscribe_push', { ...SUBSCRIPTION, [argument]: value })).rejects.toMatchObject(
    invalid(argument),
  );
});
