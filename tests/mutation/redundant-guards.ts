import type { Guard } from './find-guards.ts';

/** Removals that no caller can notice, as [function, removed text], with the reason. */
const REDUNDANT: [string, string][] = [
  // These only spare work: what they filter out is checked again under the pair's lock.
  ['is_due', 'ends_at <= moment'],
  ['is_due', 'outcome is null'],
  ['is_due', 'expires_at <= moment'],
  ['is_due', 'due_at <= moment'],
  ['is_due', 'lost_at is null'],
  ['is_due', 'paused_until <= moment'],
  ['sweep', 'ends_at <= moment'],
  ['sweep', 'paused_until <= moment'],
  ['sweep', 'outcome is null'],
  ['sweep', 'lost_at is null'],
  ['sweep', 'due_at <= moment'],
  ['settle_timed_pauses_of', 'side.person_id = person'],
  ['settle_timed_pauses_of', 'side.paused_until <= private.now()'],
  ['lock_for_publishing', 'side.person_id = person'],
  ['lock_for_publishing', 'side.precision_level is not null'],
  // These only spare a write that would change nothing, or nothing that is read again.
  ['take_sender_role', 'paused_until is not null'],
  ['make_proposal', 'unmet_at is not null'],
  ['mark_sign_in_used', 'unused_event_id is not null'],
  ['mark_sign_in_used', 'not found'],
  ['guard_against_clock_steps', 'touched_at is not null'],
  ['guard_against_clock_steps', 'outcome is null'],
  // The search that follows finds the same source.
  ['is_readable', 'stored.source_id = known_source'],
  // When all pairs are live, the search that follows finds nothing to settle.
  ['visible_sides', 'live_count = cardinality(pair_ids)'],
  // A sign-in's id is its owner's alone. The person only lets the query use an index.
  ['confirm_sign_in', 'person_id = me'],
  ['mark_sign_in_used', 'person_id = me'],
  // So is a tracker, and one on the caller's sending sign-in is the caller's.
  ['looking_after_json', 't.person_id = d.person_id'],
  ['looking_after_json', 'd.person_id = me'],
  // An older signal gives a moment in the past, which counts as no wait.
  ['next_signal_at', "at > moment - interval '1 hour'"],
  // Nobody has a pair with themselves, so the query that follows returns null too.
  ['introducer_json', 'introducer is null'],
  // The same sweep has just erased every expired tracker.
  ['sweep_sign_ins', 'expires_at > private.now()'],
  // An ended pair has no share and no proposal to settle or stop.
  ['own_pairs_among', 'ended_at is null'],
  // Without a timer, the query that follows returns null too.
  ['timer_of', 'side.paused_until is null'],
  // The same sweep has just closed every proposal that old.
  ['sweep', 'outcome is not null'],
  // The sign-in is checked again under the lock, and no argument is checked in between.
  ['export_my_data', 'private.signed_in_caller()'],
  ['delete_account', 'private.signed_in_caller()'],
  // The trigger takes the same locks. Taking them first keeps to the order that every write follows.
  ['remove_account', "private.lock_all('person', array[person])"],
  ['remove_account', 'private.lock_pairs_to_leave(person)'],
  // An unknown key belongs to nobody, so the rest finds nothing to change.
  ['track_position', 'person is null'],
  ['track_position', 'not found'],
  // Deleting the account takes these rows with it anyway.
  ['remove_account', 'delete from auth.sessions where user_id = person'],
  ['remove_account', 'delete from private.profiles where id = person'],
  ['erase_auth_traces', 'delete from auth.refresh_tokens where user_id::text = old.id::text'],
];

/** Where a function has the same text twice and only the first is redundant, by label. */
const REDUNDANT_FIRSTS = [
  // It picks pairs to check again. The second erases invitations.
  'sweep, line 9: expires_at <= moment',
  // The second refuses the same callers, after the reading.
  'get_overview, line 4: private.signed_in_caller()',
];

export function isRedundant({ owner, text, label }: Guard) {
  return (
    REDUNDANT_FIRSTS.includes(label) || REDUNDANT.some(([name, removed]) => name === owner.name && removed === text)
  );
}
