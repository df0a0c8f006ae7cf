import { expect, test } from 'vitest';
import { EVERY_CALL } from './helpers/api-calls.ts';
import {
  accept,
  DAY_S,
  GHENT,
  HOUR_S,
  LEUVEN,
  paired,
  propose,
  proposed,
  sharing,
  watching,
} from './helpers/scenes.ts';
import { useStage } from './helpers/stage.ts';
import { invalid, look, pairSeenBy, refusal } from './helpers/views.ts';

const stage = useStage();

test.each([
  ['lat', 91],
  ['lat', -90.001],
  ['lat', 'NaN'],
  ['lat', '48,5'],
  ['lat', null],
  ['lon', 180.001],
  ['lon', -181],
  ['lon', 'Infinity'],
  ['lon', null],
  ['accuracy_m', -1],
  ['accuracy_m', 'NaN'],
  ['accuracy_m', 'Infinity'],
  ['age_ms', -1],
  ['age_ms', 'NaN'],
])('a fix with %s = %j is refused, and the next is stored', async (argument, value) => {
  const { me, partner, pair } = await watching(stage);
  const { status, error } = await me.client.rpc('publish_position', {
    ...LEUVEN,
    [argument]: value,
  });
  expect({ status, message: error?.message, hint: error?.hint }).toMatchObject(invalid(argument));
  expect(JSON.stringify(error)).not.toMatch(/48,5|50\.87|4\.70|180\.001|90\.001/);
  expect(await look(partner, pair)).toMatchObject(GHENT);
  await me.call('publish_position', LEUVEN);
  expect(await look(partner, pair)).toMatchObject(LEUVEN);
});

test.each([
  { age_ms: 2 ** 31 - 1 },
  { age_ms: 1e18 },
  { age_ms: 1e300 },
  { accuracy_m: 1e300 },
  { accuracy_m: 1e-300 },
  { lat: 5e-324, lon: 5e-324 },
])('a fix with %o is no server error, at either precision', async (extreme) => {
  const { me, pair } = await sharing(stage);
  for (const precision_level of ['exact', 'approximate']) {
    await me.call('set_precision', { ...pair, precision_level });
    const { status, error } = await me.client.rpc('publish_position', { ...GHENT, ...extreme });
    expect([200, 'invalid_argument']).toContain(error?.message ?? status);
  }
});

test.each([0, -1, 30 * DAY_S + 1, 1.5, 1e12, 'soon', null])('a duration of %j is refused', async (duration_s) => {
  const { me, pair, proposal } = await proposed(stage);
  const refused = invalid('duration_s');
  await expect(me.call('create_invitation', { duration_s })).rejects.toMatchObject(refused);
  await expect(propose(me, pair, { duration_s })).rejects.toMatchObject(refused);
  expect((await pairSeenBy(me, pair)).proposal.id).toBe(proposal.proposal_id);
});

test.each(['theirs', 'BOTH', '', null])('an invitation cannot run %j', async (direction) => {
  const anna = await stage.person('Anna');
  await expect(anna.call('create_invitation', { duration_s: HOUR_S, direction })).rejects.toMatchObject(
    invalid('direction'),
  );
});

test.each([null, 'rough'])('a yes that locates me cannot have precision %j', async (precision_level) => {
  const { me, partner, pair, proposal } = await proposed(stage);
  const { code } = await me.call('create_invitation', { duration_s: HOUR_S });
  const refused = invalid('precision_level');
  await expect(accept(partner, proposal, precision_level)).rejects.toMatchObject(refused);
  await expect(propose(partner, pair, { precision_level })).rejects.toMatchObject(refused);
  await expect(propose(me, pair, { precision_level })).rejects.toMatchObject(refused);
  await expect(partner.call('redeem_invitation', { code, precision_level })).rejects.toMatchObject(refused);
  expect(await partner.call('preview_invitation', { code })).toHaveProperty('inviter_name');
  await accept(partner, proposal);
  await expect(me.call('set_precision', { ...pair, precision_level })).rejects.toMatchObject(refused);
});

test('an id that is no UUID, or a missing one, is refused by every function', async () => {
  const anna = await stage.person('Anna');
  for (const [name, args] of Object.entries(EVERY_CALL)) {
    const id = Object.keys(args).find((key) => key.endsWith('_id'));
    if (!id) continue;
    await expect(anna.call(name, { ...args, [id]: 'x' }), name).rejects.toMatchObject(invalid(id));
    if (name === 'list_events') continue;
    await expect(anna.call(name, { ...args, [id]: null }), name).rejects.toMatchObject(invalid(id));
  }
});

test.each([
  '',
  '   ',
  '\u00a0\u3000',
  'x'.repeat(61),
  'An\nna',
  'An\u0007na',
  'An\u0085na',
  'An\u0000na',
  'Anna\u202egnp',
  'An\u2066na',
  null,
])('the name %j is refused, and the old one stays', async (display_name) => {
  const anna = await stage.person('Anna');
  await expect(anna.call('set_profile', { display_name })).rejects.toMatchObject(invalid('display_name'));
  expect((await anna.call('get_overview')).me.display_name).toBe('Anna');
});

test.each(['A', '李小龍', 'می\u200cنا', '👩\u200d👧', '🙂'.repeat(60), "O'Brien", '<b>x</b>', '=1+1'])(
  'the name %j is trimmed and reaches the partner as it is',
  async (name) => {
    const { me, partner, pair } = await paired(stage);
    await me.call('set_profile', { display_name: `  ${name} ` });
    expect((await pairSeenBy(partner, pair)).partner.display_name).toBe(name);
  },
);

test('the locale starts as English, and only a known one changes it', async () => {
  const anna = await stage.person('Anna');
  const locale = async () => (await anna.call('get_overview')).me.locale;
  expect(await locale()).toBe('en');
  await anna.call('set_profile', { display_name: 'Anna', locale: 'nl' });
  await anna.call('set_profile', { display_name: 'Anneke' });
  await expect(anna.call('set_profile', { display_name: 'Anna', locale: 'xx' })).rejects.toMatchObject(
    invalid('locale'),
  );
  expect(await locale()).toBe('nl');
});

test('a missing code is refused, and text without one finds nothing', async () => {
  const anna = await stage.person('Anna');
  await expect(anna.call('preview_invitation', { code: null })).rejects.toMatchObject(invalid('code'));
  for (const code of ['', 'hello', 'a'.repeat(60_000)]) {
    await expect(anna.call('preview_invitation', { code })).rejects.toMatchObject(refusal('not_found'));
  }
});
