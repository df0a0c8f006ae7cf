import { expect, test } from 'vitest';
import { logEvent, type Pair, type Share } from '../../../web/src/device/schemas.ts';
import { iSeePartner, pairState, partnerSeesMe } from '../../../web/src/device/who-sees.ts';

function pairWith(share: Partial<Share>): Pair {
  return {
    id: 'pair',
    active: true,
    partner: { id: 'bram', display_name: 'Bram' },
    match_code: '123456',
    proposal: null,
    share: {
      id: 'share',
      live: true,
      started_at: 0,
      ends_at: 1000,
      direction: 'both',
      my_precision: 'exact',
      partner_precision: 'exact',
      paused_by_me: false,
      paused_by_partner: false,
      partner_is_looking: false,
      ...share,
    },
  };
}

test.each<[Partial<Share>, string, boolean, boolean]>([
  [{ direction: 'both' }, 'both', true, true],
  [{ direction: 'mine', partner_precision: null }, 'mine', true, false],
  [{ direction: 'theirs', my_precision: null }, 'theirs', false, true],
  [{ live: false, paused_by_partner: true }, 'pausedByPartner', false, false],
  [{ live: false, paused_by_me: true, paused_by_partner: true }, 'pausedByMe', false, false],
])('%o reads as %s', (share, state, seesMe, iSee) => {
  const pair = pairWith(share);
  expect([pairState(pair), partnerSeesMe(pair), iSeePartner(pair)]).toEqual([state, seesMe, iSee]);
});

test('an event of an unknown kind, with unknown fields, is still read', () => {
  const event = {
    id: 1,
    kind: 'waved',
    actor_id: null,
    at: '1970-01-01T00:00:01.000123+00:00',
    detail: { precision: 7 },
    hand: 'left',
  };
  expect(logEvent.parse(event)).toEqual({ id: 1, kind: 'waved', actor_id: null, at: 1000, detail: {} });
});
