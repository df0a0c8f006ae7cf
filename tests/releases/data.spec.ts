import { join } from 'node:path';
import { expect } from '@playwright/test';
import { type Person, seenBy, signInAgain, signUp } from '../support/people.ts';
import { runSamen } from '../support/process.ts';
import { postFix } from '../support/trackers.ts';
import { test } from './fixtures.ts';

const YES = { precision_level: 'exact' };

async function ask(inviter: Person, invited: Person) {
  const { code } = await inviter.call('create_invitation', { duration_s: 3600 });
  return invited.call('redeem_invitation', { code, ...YES });
}

async function share(inviter: Person, invited: Person) {
  const { pair_id, proposal_id } = await ask(inviter, invited);
  await inviter.call('accept_share', { proposal_id, ...YES });
  return pair_id as string;
}

/** Anna has a live share, a paused one, an open request, an ended pair, a tracker and an open invitation. */
async function fill(server: { url: string; key: string }) {
  const people: Person[] = [];
  for (const name of ['Anna', 'Bram', 'Cléo', 'Daan', 'Eva']) people.push(await signUp(server, name));
  const [anna, bram, cleo, daan, eva] = people;
  const [live, paused, ended] = [await share(anna, bram), await share(cleo, anna), await share(anna, eva)];
  await anna.call('pause_share', { pair_id: paused });
  await eva.call('unpair', { pair_id: ended });
  const request = await ask(anna, daan);
  await bram.call('set_precision', { pair_id: live, precision_level: 'approximate' });
  await bram.call('publish_position', { lat: 50.88, lon: 4.7 });
  await anna.call('publish_position', { lat: 51.05, lon: 3.72, accuracy_m: 8 });
  await anna.call('set_meeting_point', { pair_id: live, lat: 51, lon: 4, note: 'By the “old” mill' });
  const seen = [await seenBy(anna, live), await seenBy(bram, live)];
  const { key } = await anna.call('link_tracker');
  const { code } = await anna.call('create_invitation', { duration_s: 900 });
  const exports = [];
  for (const person of people) exports.push(await person.call('export_my_data'));
  return { people, live, paused, request, seen, key, code, exports };
}

/** Without what changes as time passes. */
function lasting(data: unknown) {
  return JSON.parse(JSON.stringify(data, (name, value) => (/^(exported_at|until)$/.test(name) ? undefined : value)));
}

/** Every line of the earlier log is still there, in order. New lines and new fields may have joined them. */
function expectLog(now: object[], earlier: object[]) {
  expect(earlier.length).toBeGreaterThan(0);
  expect(now.slice(0, earlier.length)).toMatchObject(lasting(earlier));
}

test('a data folder of the release opens whole, and everything in it goes on', async ({ release }) => {
  const { people, live, paused, request, seen, key, code, exports } = await fill(release);
  const [anna, bram, cleo, , eva] = people;
  const today = await release.update();

  for (const [index, person] of people.entries()) {
    const { account_events, ...rest } = exports[index];
    const now = await person.call('export_my_data');
    expect(now).toMatchObject(lasting(rest));
    expectLog(now.account_events, account_events);
  }
  expect(seen).toMatchObject([{ precision: 'approximate' }, { lat: 51.05 }]);
  expect([await seenBy(anna, live), await seenBy(bram, live)]).toMatchObject(seen);
  const { pairs } = await bram.call('get_overview');
  expect(pairs[0].share.meeting_point).toMatchObject({ lat: 51, lon: 4, note: 'By the “old” mill' });

  expect((await anna.client.auth.refreshSession()).error).toBeNull();
  await postFix(today, { key, lat: 51.06, lon: 3.72, accuracy_m: 8, taken_at_ms: Date.now() });
  expect(await seenBy(bram, live)).toMatchObject({ lat: 51.06 });
  expect(await seenBy(cleo, paused)).toBe('not_shared');
  await anna.call('accept_share', { proposal_id: request.proposal_id, ...YES });
  expect(await eva.call('preview_invitation', { code })).toMatchObject({ duration_s: 900 });
  expect((await signInAgain(today, bram)).id).toBe(bram.id);
});

test('a backup of the release restores every account, pair and log line, and no yes', async ({ release }) => {
  const { people, exports } = await fill(release);
  const dataDir = join(release.folder, 'restored');
  const restoring = runSamen(['restore', await release.backUp(), '--data', dataDir]);
  expect(await restoring.exited, restoring.output()).toBe(0);
  const today = await release.update(dataDir);

  for (const [index, person] of people.entries()) {
    const earlier = exports[index];
    const now = await (await signInAgain(today, person)).call('export_my_data');
    expect(now).toMatchObject({
      account: earlier.account,
      profile: { display_name: person.name, tracker: null },
      invitations: [],
    });
    expectLog(now.account_events, earlier.account_events);
    expect(now.pairs).toHaveLength(earlier.pairs.length);
    for (const { id, partner, events } of earlier.pairs) {
      const pair = now.pairs.find((candidate) => candidate.id === id);
      expect(pair).toMatchObject({ partner, share: null, proposal: null });
      expectLog(pair.events, events);
    }
  }
});
