import { describe, expect, test } from 'vitest';
import {
  accept,
  connect,
  GHENT,
  HOUR_S,
  invite,
  LEUVEN,
  propose,
  proposed,
  sharing,
  SIDES,
  watching,
} from './helpers/scenes.ts';
import { useStage } from './helpers/stage.ts';
import { kindsIn, logOf, look, refusal, senderSeenBy, shareSeenBy } from './helpers/views.ts';

const stage = useStage();
const NOT_SENDER = refusal('not_sender');

describe.each(SIDES)('as the %s', (side) => {
  test('my other sign-in cannot publish, say yes, resume or sharpen', async () => {
    const { me, partner, pair } = await sharing(stage, side);
    const laptop = await stage.secondDevice(me);
    expect([await senderSeenBy(me), await senderSeenBy(laptop)]).toEqual(['this_device', 'other_device']);
    await expect(laptop.call('publish_position', GHENT)).rejects.toMatchObject(NOT_SENDER);
    await expect(propose(laptop, pair)).rejects.toMatchObject(NOT_SENDER);
    await expect(accept(laptop, await propose(partner, pair))).rejects.toMatchObject(NOT_SENDER);
    await expect(propose(laptop, pair)).rejects.toMatchObject(NOT_SENDER);
    await expect(invite(await stage.person('Cleo'), laptop)).rejects.toMatchObject(NOT_SENDER);

    await laptop.call('set_precision', { ...pair, precision_level: 'approximate' });
    await expect(laptop.call('set_precision', { ...pair, precision_level: 'exact' })).rejects.toMatchObject(NOT_SENDER);
    await laptop.call('pause_share', pair);
    await expect(laptop.call('resume_share', pair)).rejects.toMatchObject(NOT_SENDER);
    expect(await shareSeenBy(me, pair)).toMatchObject({ live: false, my_precision: 'approximate' });
  });

  test('my other sign-in can look and say every no', async () => {
    const { me, partner, pair } = await watching(stage, side);
    const laptop = await stage.secondDevice(me);
    expect(await look(laptop, pair)).toMatchObject(LEUVEN);
    await laptop.call('decline_share', await propose(partner, pair));
    for (const no of ['pause_share', 'stop_share', 'unpair']) await laptop.call(no, pair);
    expect((await kindsIn(me, pair)).slice(-4)).toEqual(['declined', 'paused', 'stopped', 'unpaired']);
  });

  test('a yes from my other sign-in never switches on my phone', async () => {
    const { me: phone, partner, pair } = await sharing(stage, side);
    const laptop = await stage.secondDevice(phone);
    await laptop.call('stop_share', pair);
    expect(await senderSeenBy(phone)).toBeNull();
    await accept(laptop, await propose(partner, pair));
    expect(await senderSeenBy(phone)).toBe('other_device');
    await expect(phone.call('publish_position', GHENT)).rejects.toMatchObject(NOT_SENDER);
  });
});

test('become_sender moves the role, and tells only my own log', async () => {
  const { me, partner, pair } = await sharing(stage);
  const laptop = await stage.secondDevice(me);
  const [pairLog, accountLog] = [await logOf(partner, pair), await kindsIn(me)];
  await laptop.call('become_sender');
  await laptop.call('become_sender');
  await expect(me.call('publish_position', LEUVEN)).rejects.toMatchObject(NOT_SENDER);
  await laptop.call('publish_position', GHENT);
  expect(await logOf(partner, pair)).toEqual(pairLog);
  const changes = (kinds: string[]) => kinds.filter((kind) => kind === 'sender_changed').length;
  expect(changes(await kindsIn(me))).toBe(changes(accountLog) + 1);
  expect(await look(partner, pair)).toMatchObject(GHENT);
});

test('when the sender signs out, a widening call takes the role and publishing does not', async () => {
  const { me, pair } = await sharing(stage);
  const laptop = await stage.secondDevice(me);
  await me.client.auth.signOut({ scope: 'local' });
  await expect(laptop.call('publish_position', GHENT)).rejects.toMatchObject(NOT_SENDER);
  await laptop.call('pause_share', pair);
  expect(await senderSeenBy(laptop)).toBeNull();
  await laptop.call('resume_share', pair);
  expect(await laptop.call('publish_position', GHENT)).toMatchObject({ sharing: true });
});

test('my own open proposal holds the role until it lapses', async () => {
  const { me, pair } = await proposed(stage, 'inviter', { precision_level: 'approximate' });
  const laptop = await stage.secondDevice(me);
  await expect(propose(laptop, pair)).rejects.toMatchObject(NOT_SENDER);
  await expect(laptop.call('set_precision', { ...pair, precision_level: 'exact' })).rejects.toMatchObject(NOT_SENDER);
  await stage.advanceClock(HOUR_S + 1);
  await invite(await stage.person('Cleo'), laptop);
  expect(await senderSeenBy(laptop)).toBe('this_device');
});

test('a share that has run out, in any pair, no longer holds the role', async () => {
  const { me } = await sharing(stage);
  const laptop = await stage.secondDevice(me);
  await stage.advanceClock(HOUR_S + 1);
  await invite(await stage.person('Cleo'), laptop);
  expect(await senderSeenBy(laptop)).toBe('this_device');
});

test("my partner's proposal does not hold the role for me", async () => {
  const { me, partner, pair } = await sharing(stage);
  await me.call('stop_share', pair);
  await propose(partner, pair);
  expect(await senderSeenBy(me)).toBeNull();
});

test('what does not locate me needs no sender, and does not take the role', async () => {
  const { me } = await sharing(stage);
  const laptop = await stage.secondDevice(me);
  const withCleo = await connect(await stage.person('Cleo'), laptop, { direction: 'mine' });
  await laptop.call('pause_share', withCleo);
  await laptop.call('resume_share', withCleo);
  await propose(laptop, withCleo, { direction: 'theirs' });
  expect(await senderSeenBy(me)).toBe('this_device');
});

test('only seeing someone, or asking to keep seeing them, does not hold the role', async () => {
  const { me, partner, pair } = await sharing(stage);
  await accept(me, await propose(partner, pair, { direction: 'mine' }));
  await propose(me, pair, { direction: 'theirs' });
  expect(await senderSeenBy(me)).toBeNull();
});
