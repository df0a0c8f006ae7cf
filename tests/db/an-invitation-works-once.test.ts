import { expect, test } from 'vitest';
import { tablesHolding } from './helpers/direct-sql.ts';
import { DAY_S, HOUR_S, invite, MINUTE_S, paired, proposed, SIDES } from './helpers/scenes.ts';
import { useStage } from './helpers/stage.ts';
import { kindsIn, linesOfKind, pairSeenBy, refusal, secondsBetween } from './helpers/views.ts';
import type { Person } from '../support/people.ts';

const stage = useStage();

async function invitation(terms = {}) {
  const [anna, bram] = [await stage.person('Anna'), await stage.person('Bram')];
  const made = await anna.call('create_invitation', { duration_s: HOUR_S, ...terms });
  return { anna, bram, ...made };
}

function redeem(who: Person, code: string) {
  return who.call('redeem_invitation', { code, precision_level: 'exact' });
}

async function expectUnknown(who: Person, code: string) {
  await expect(who.call('preview_invitation', { code })).rejects.toMatchObject(refusal('not_found'));
  await expect(redeem(who, code)).rejects.toMatchObject(refusal('not_found'));
}

test('its code has 128 bits, is shown once and is stored only hashed', async () => {
  const { anna, id, code, expires_at } = await invitation();
  expect(code).toMatch(/^[0-9a-f]{32}$/);
  expect(await tablesHolding(stage, code)).toEqual([]);
  expect(await tablesHolding(stage, Buffer.from(code).toString('hex'))).toEqual([]);
  const { server_time, invitations } = await anna.call('get_overview');
  expect(invitations).toMatchObject([{ id, expires_at }]);
  expect(JSON.stringify(invitations)).not.toContain(code);
  expect(secondsBetween(server_time, expires_at)).toBeCloseTo(DAY_S, -1);
});

test('no digit of the code is fixed, as it would be in a UUID', async () => {
  const codes = [];
  const anna = await stage.person('Anna');
  for (let count = 0; count < 10; count += 1) {
    codes.push((await anna.call('create_invitation', { duration_s: HOUR_S })).code);
  }
  for (let place = 0; place < 32; place += 1) {
    expect(new Set(codes.map((code) => code[place])).size).toBeGreaterThan(1);
  }
});

test.each([
  ['both', 'both'],
  ['mine', 'theirs'],
])('a preview of %s shows a name and the terms (%s), and pairs nobody', async (made, seen) => {
  const { anna, bram, code } = await invitation({ direction: made });
  expect(await bram.call('preview_invitation', { code })).toEqual({
    inviter_name: 'Anna',
    duration_s: HOUR_S,
    lasting: false,
    direction: seen,
  });
  expect(await anna.call('get_overview')).toMatchObject({ pairs: [], invitations: [{}] });
});

test('both see the same match code', async () => {
  const { me, partner, pair } = await paired(stage);
  const { match_code } = await pairSeenBy(me, pair);
  expect(match_code).toMatch(/^.{4,9}$/);
  expect(await pairSeenBy(partner, pair)).toMatchObject({ match_code });
});

test('once used it is unknown to anyone else, and off the list', async () => {
  const { anna, bram, code } = await invitation();
  await redeem(bram, code);
  await expectUnknown(await stage.person('Cleo'), code);
  expect((await anna.call('get_overview')).invitations).toEqual([]);
});

test('repeating my redeem returns the same and revives nothing', async () => {
  const { anna, bram, code } = await invitation();
  const first = await redeem(bram, code);
  const pair = { pair_id: first.pair_id };
  expect(await redeem(bram, code)).toEqual(first);
  await anna.call('decline_share', { proposal_id: first.proposal_id });
  expect(await redeem(bram, code)).toEqual(first);
  expect(await kindsIn(anna, pair)).toEqual(['paired', 'proposed', 'declined']);

  await anna.call('unpair', pair);
  await Promise.allSettled([redeem(bram, code)]);
  expect((await anna.call('get_overview')).pairs).toMatchObject([{ active: false }]);
});

test('it is unknown after 24 h', async () => {
  const { anna, bram, code } = await invitation();
  await stage.advanceClock(DAY_S - MINUTE_S);
  await stage.sql('select private.sweep()');
  expect(await bram.call('preview_invitation', { code })).toMatchObject({ inviter_name: 'Anna' });
  await stage.advanceClock(MINUTE_S + 1);
  await expectUnknown(bram, code);
  expect((await anna.call('get_overview')).invitations).toEqual([]);
  await stage.sql('select private.sweep()');
  expect(await stage.count('invitations')).toBe(0);
});

test('only its maker can cancel it, and only it', async () => {
  const { anna, bram, id, code } = await invitation();
  const other = await anna.call('create_invitation', { duration_s: HOUR_S });
  await expect(bram.call('cancel_invitation', { invitation_id: id })).rejects.toMatchObject(refusal('not_found'));
  expect(await anna.call('cancel_invitation', { invitation_id: id })).toBeNull();
  await expectUnknown(bram, code);
  expect((await anna.call('get_overview')).invitations).toMatchObject([{ id: other.id }]);
});

test('its maker cannot use it, and does not spoil it by trying', async () => {
  const { anna, bram, code } = await invitation();
  await expect(anna.call('preview_invitation', { code })).rejects.toMatchObject(refusal('own_invitation'));
  await expect(redeem(anna, code)).rejects.toMatchObject(refusal('own_invitation'));
  expect(await redeem(bram, code)).toHaveProperty('pair_id');
});

test.each(SIDES)('two people already paired keep their pair when the %s invites', async (side) => {
  const { me, partner, pair } = await proposed(stage, side);
  const again = await invite(me, partner);
  expect(again.pair).toEqual(pair);
  expect(await pairSeenBy(me, pair)).toMatchObject({
    proposal: { id: again.proposal.proposal_id, by_me: false },
    share: null,
  });
  expect(await linesOfKind(me, pair, 'paired')).toHaveLength(1);
});

test.each(SIDES)('a preview names the pair only to the partner of the %s, while they are paired', async (side) => {
  const { me, partner, pair } = await paired(stage, side);
  const { code } = await me.call('create_invitation', { duration_s: HOUR_S });
  expect(await partner.call('preview_invitation', { code })).toMatchObject(pair);
  const cleo = await stage.person('Cleo');
  expect(await cleo.call('preview_invitation', { code })).not.toHaveProperty('pair_id');
  await me.call('unpair', pair);
  expect(await partner.call('preview_invitation', { code })).not.toHaveProperty('pair_id');
});

const grouped = (code: string, separator: string) => code.match(/.{4}/g)!.join(separator);

test.each(
  Object.entries({
    'the whole link': (code: string) => `https://samen.example/invite#${code}`,
    'a chat message': (code: string) =>
      `Added a cafe, see https://samen.example:4180/invite#${code} be face to face at 12`,
    'a link with a full stop': (code: string) => `https://samen.example/invite#${code}.`,
    'a code in a sentence': (code: string) => `here is the code ${code} be quick`,
    capitals: (code: string) => code.toUpperCase(),
    'groups with spaces': (code: string) => ` ${grouped(code, ' ')}\n`,
    'groups with dashes': (code: string) => grouped(code.toUpperCase(), '-'),
    'groups with a full stop': (code: string) => `${grouped(code, ' ')}.`,
  }),
)('pasted as %s it is the same invitation', async (_form, paste) => {
  const { bram, code } = await invitation();
  const pasted = paste(code);
  expect(await bram.call('preview_invitation', { code: pasted })).toHaveProperty('inviter_name');
  expect(await redeem(bram, pasted)).toHaveProperty('pair_id');
});

test('a wrong code finds nothing', async () => {
  const { bram, code } = await invitation();
  await expectUnknown(bram, (code.startsWith('0') ? '1' : '0') + code.slice(1));
});
