import type { Person } from '../../support/people.ts';
import type { Stage } from './stage.ts';

export const MINUTE_S = 60;
export const HOUR_S = 3600;
export const DAY_S = 86_400;

export const GHENT = { lat: 51.054321, lon: 3.717424 };
export const LEUVEN = { lat: 50.879812, lon: 4.700518 };
export const UNKNOWN_ID = '00000000-0000-4000-8000-000000000000';

/** Every consent test runs from both sides: `me` is first the inviter, then the invited. */
export const SIDES = ['inviter', 'invited'] as const;
export type Side = (typeof SIDES)[number];
export type PairArgument = { pair_id: string };

export async function invite(inviter: Person, invited: Person, terms = {}) {
  const { code } = await inviter.call('create_invitation', { duration_s: HOUR_S, ...terms });
  const redeemed = await invited.call('redeem_invitation', { code, precision_level: 'exact' });
  return { pair: { pair_id: redeemed.pair_id }, proposal: { proposal_id: redeemed.proposal_id } };
}

export async function propose(who: Person, pair: PairArgument, terms = {}) {
  const args = { ...pair, duration_s: HOUR_S, precision_level: 'exact', ...terms };
  return { proposal_id: (await who.call('propose_share', args)).proposal_id };
}

export function accept(who: Person, proposal: object, precision: string | null = 'exact') {
  return who.call('accept_share', { ...proposal, precision_level: precision });
}

export async function connect(inviter: Person, invited: Person, terms = {}) {
  const { pair, proposal } = await invite(inviter, invited, terms);
  await accept(inviter, proposal);
  return pair;
}

async function cast(stage: Stage, side: Side) {
  const inviter = await stage.person('Anna');
  const invited = await stage.person('Bram');
  const [me, partner] = side === 'inviter' ? [inviter, invited] : [invited, inviter];
  return { inviter, invited, me, partner };
}

/** A pair with no proposal and no share. */
export async function paired(stage: Stage, side: Side = 'inviter') {
  const { inviter, invited, me, partner } = await cast(stage, side);
  const { pair, proposal } = await invite(inviter, invited);
  await inviter.call('decline_share', proposal);
  return { me, partner, pair };
}

/** Only `me` has said yes. */
export async function proposed(stage: Stage, side: Side = 'inviter', terms = {}) {
  const scene = await paired(stage, side);
  return { ...scene, proposal: await propose(scene.me, scene.pair, terms) };
}

/** A live share in both directions, for an hour unless the terms say otherwise. */
export async function sharing(stage: Stage, side: Side = 'inviter', terms = {}) {
  const { inviter, invited, me, partner } = await cast(stage, side);
  return { me, partner, pair: await connect(inviter, invited, terms) };
}

/** A live share that locates only `me`. */
export async function sharingOneWay(stage: Stage, side: Side = 'inviter') {
  const { proposal, ...scene } = await proposed(stage, side, { direction: 'mine' });
  await accept(scene.partner, proposal, null);
  return scene;
}

/** `me` is in Ghent, the partner in Leuven, and each has a look open. */
export async function watching(stage: Stage, side: Side = 'inviter', terms = {}) {
  const scene = await sharing(stage, side, terms);
  await scene.me.call('publish_position', GHENT);
  await scene.partner.call('publish_position', LEUVEN);
  await scene.me.call('open_look', scene.pair);
  await scene.partner.call('open_look', scene.pair);
  return scene;
}

export const LASTING = { duration_s: 30 * DAY_S, lasting: true };

export function acceptLasting(who: Person, proposal: object) {
  return who.call('accept_share', { ...proposal, precision_level: 'exact', lasting: true });
}

export async function connectLasting(inviter: Person, invited: Person, terms = {}) {
  const { code } = await inviter.call('create_invitation', { ...LASTING, ...terms });
  const { pair_id, proposal_id } = await invited.call('redeem_invitation', {
    code,
    precision_level: 'exact',
    lasting: true,
  });
  await acceptLasting(inviter, { proposal_id });
  return { pair_id };
}

/** A lasting share, in both directions unless the terms say otherwise. */
export async function sharingLasting(stage: Stage, side: Side = 'inviter', terms = {}) {
  const { inviter, invited, me, partner } = await cast(stage, side);
  return { me, partner, pair: await connectLasting(inviter, invited, terms) };
}

export const pairIds = (...pairs: PairArgument[]) => ({ pair_ids: pairs.map(({ pair_id }) => pair_id) });
