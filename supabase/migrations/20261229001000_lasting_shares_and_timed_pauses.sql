-- Functions whose arguments change. `private.expose` sees to those of the API.
drop routine private.make_proposal, private.accept_proposal, private.end_share, private.tracker_expiry;

alter table private.invitations add lasting boolean not null default false;
alter table private.proposals add lasting boolean not null default false;
alter table private.shares add lasting boolean not null default false;
alter table private.share_sides add paused_until timestamptz, add keep_by timestamptz, add kept_at timestamptz;
create index events_looks on private.events (pair_id, actor_id, id) where kind = 'looked';

alter table private.notices drop is_reminder;
alter table private.notices
  add is_reminder boolean generated always as (kind in ('new_pair', 'new_tracker', 'weekly', 'kept', 'monthly')) stored;

create table private.last_shares (
  pair_id uuid primary key references private.pairs on delete cascade,
  ended_at timestamptz not null,
  reason text not null check (reason in ('stopped', 'expired', 'not_kept', 'unpaired', 'restored')),
  ended_by uuid[] not null,
  duration_s integer not null,
  lasting boolean not null,
  located_ids uuid[] not null,
  exact_ids uuid[] not null
);
alter table private.last_shares enable row level security;

-- Shares that have already ended are read from the log: the pair's last second yes, and the first ending after it.
-- A person counts as exact only if their yes to those terms, or their last change of precision since, says so.
insert into private.last_shares (pair_id, ended_at, reason, ended_by, duration_s, lasting, located_ids, exact_ids)
select pair.id, ending.at, ending.kind, array_remove(array[ending.actor_id], null),
  (accepted.detail ->> 'duration_s')::integer, false, located.ids,
  array(
    select person from unnest(located.ids) person
    where 'exact' = (
      select detail ->> 'precision' from private.events e
      where e.pair_id = pair.id and e.actor_id = person and e.id < ending.id
        and (e.kind = 'precision_changed' or e.kind in ('proposed', 'accepted') and e.id <= accepted.id)
      order by e.id desc limit 1))
from private.pairs pair,
  lateral (select * from private.events where pair_id = pair.id and kind = 'accepted' order by id desc limit 1) accepted,
  lateral (
    select * from private.events
    where pair_id = pair.id and id > accepted.id and kind in ('stopped', 'expired', 'unpaired', 'restored')
    order by id limit 1) ending,
  lateral (select array(select jsonb_array_elements_text(accepted.detail -> 'located_ids')::uuid) as ids) located
where accepted.detail ?& array['duration_s', 'located_ids'];

-- schemas/10-tables.sql 9670d32e4828
-- Its changes are at the top of this migration.

-- schemas/12-notice-tables.sql 77f6b17455c7
-- Its changes are at the top of this migration.

-- schemas/13-last-share-tables.sql 1bfdf40cb544
-- Its changes are at the top of this migration.

-- schemas/20-caller.sql a8f79d74aef4
create or replace function private.sign_in_id() returns uuid
language plpgsql set search_path = '' as $$
begin
  return current_setting('request.jwt.claims')::jsonb ->> 'session_id';
end $$;

-- A token outlives its sign-out, so the sign-in's row must still exist.
create or replace function private.signed_in_caller() returns uuid
language plpgsql set search_path = '' as $$
declare
  claims constant jsonb := nullif(current_setting('request.jwt.claims', true), '');
  me uuid;
begin
  select s.user_id into me from auth.sessions s
  where s.id = (claims ->> 'session_id')::uuid and s.user_id = (claims ->> 'sub')::uuid;
  if me is null then perform private.fail('signed_out'); end if;
  return me;
end $$;

-- A row may be missing only because the account or the sign-in was ended during this call.
-- The caller is then told `signed_out`, which is the real cause.
create or replace function private.fail_if_still_signed_in(key text) returns void
language plpgsql set search_path = '' as $$
begin
  perform private.signed_in_caller();
  perform private.fail(key);
end $$;

create or replace function private.caller() returns uuid
language plpgsql set search_path = '' as $$
declare
  me constant uuid := private.signed_in_caller();
begin
  if not exists (select from private.profiles where id = me) then
    perform private.fail_if_still_signed_in('profile_required');
  end if;
  return me;
end $$;

create or replace function private.require_recent_sign_in() returns void
language plpgsql set search_path = '' as $$
begin
  if not exists (
    select from auth.sessions s left join private.sign_ins own using (id)
    where id = private.sign_in_id()
      and greatest(s.created_at, own.password_checked_at) > private.now() - interval '10 minutes'
  ) then
    perform private.fail_if_still_signed_in('recent_sign_in_required');
  end if;
end $$;

create or replace function private.partner_in(pair private.pairs, person uuid) returns uuid
language plpgsql set search_path = '' as $$
begin
  return case person when pair.person_a then pair.person_b else pair.person_a end;
end $$;

create or replace function private.pairs_of(person uuid) returns setof private.pairs
language plpgsql set search_path = '' as $$
begin
  return query select * from private.pairs where person in (person_a, person_b);
end $$;

-- Somebody else's pair is answered like one that does not exist.
create or replace function private.own_pair(me uuid, pair_id uuid) returns private.pairs
language plpgsql set search_path = '' as $$
declare
  pair private.pairs;
begin
  perform private.check_argument('pair_id', pair_id is not null);
  select * into pair from private.pairs where id = pair_id and me in (person_a, person_b);
  if not found then perform private.fail('not_found'); end if;
  return pair;
end $$;

-- For calls that name several pairs. Other people's, ended and unknown ones are left out alike.
create or replace function private.own_pairs_among(me uuid, pair_ids uuid[]) returns uuid[]
language plpgsql set search_path = '' as $$
begin
  perform private.check_argument('pair_ids', coalesce(cardinality(pair_ids), 0) <= 1000);
  return array(select id from private.pairs where id = any (pair_ids) and me in (person_a, person_b) and ended_at is null);
end $$;

-- schemas/31-expiry.sql 42a78407aa36
-- Records what time alone has ended, dated when it happened. The caller holds the pair's lock.
create or replace function private.settle(pair uuid) returns void
language plpgsql set search_path = '' as $$
declare
  moment constant timestamptz := private.now();
  share constant private.shares := private.share_of(pair);
  proposal private.proposals := private.open_proposal_of(pair);
begin
  perform private.end_timed_pauses(share, least(moment, proposal.expires_at));
  if proposal.expires_at <= least(moment, share.ends_at) then
    perform private.close_proposal(proposal, 'lapsed', null, proposal.expires_at);
    proposal := null;
    perform private.end_timed_pauses(share, moment);
  end if;
  if share.ends_at <= moment then
    if private.needs_its_share(proposal, share.id) then proposal.expires_at := share.ends_at; end if;
    perform private.log_pair_event(
      pair, 'expired', null, private.end_share(share, share.ends_at, 'expired', null), share.ends_at);
    if proposal.expires_at <= moment then
      perform private.close_proposal(proposal, 'lapsed', null, proposal.expires_at);
    end if;
  end if;
end $$;

create or replace function private.is_due(pair uuid) returns boolean
language plpgsql set search_path = '' as $$
declare
  moment constant timestamptz := private.now();
begin
  return exists (select from private.shares where pair_id = pair and ends_at <= moment)
    or exists (select from private.proposals where pair_id = pair and outcome is null and expires_at <= moment)
    or exists (
      select from private.shares s join private.share_sides on share_id = s.id where pair_id = pair and paused_until <= moment);
end $$;

-- schemas/32-sender.sql 259deebdf8c1
-- The sign-in that sends for a person, or null when the role is vacant.
create or replace function private.sender_of(person uuid) returns uuid
language plpgsql set search_path = '' as $$
begin
  return (
    select s.id from private.sign_ins s
    where s.person_id = person and s.is_sender and (
      exists (select from private.share_sides where person_id = person and precision_level is not null)
      or exists (
        select from private.pairs_of(person) pair join private.proposals own on own.pair_id = pair.id
        where own.outcome is null and own.maker_id = person and person = any (own.located_ids))));
end $$;

-- It is a takeover, and logged, only if the former sender is still signed in.
create or replace function private.take_sender_role(me uuid) returns void
language plpgsql set search_path = '' as $$
begin
  perform private.hold_sign_in(me);
  update private.sign_ins set is_sender = false where person_id = me and is_sender and id <> private.sign_in_id();
  if found then perform private.log_account_event(me, 'sender_changed'); end if;
  update private.sign_ins set is_sender = true where id = private.sign_in_id() and not is_sender;
  -- A timed pause was the former sender's promise to resume.
  if found then update private.share_sides set paused_until = null where person_id = me and paused_until is not null; end if;
  perform private.mark_sign_in_used(me);
end $$;

-- Comes before anything that widens the caller's exposure, so that a known password
-- cannot switch on somebody's phone.
create or replace function private.require_sender(me uuid) returns void
language plpgsql set search_path = '' as $$
begin
  if private.sender_of(me) <> private.sign_in_id() then perform private.fail('not_sender'); end if;
  perform private.take_sender_role(me);
end $$;

create or replace function private.become_sender(tapped_at timestamptz default null) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.caller();
begin
  perform private.lock_caller_and_pairs(me);
  perform private.refuse_if_overtaken(me, tapped_at);
  perform private.take_sender_role(me);
  return null;
end $$;
call private.expose('private.become_sender');

-- schemas/34-last-share.sql 5d7b10f93194
-- Remembers a share that is about to be deleted, so that the app can say why it ended and offer the same again.
create or replace function private.remember_share(share private.shares, ended_at timestamptz, reason text, actor uuid)
returns void language plpgsql set search_path = '' as $$
declare
  ended_by uuid[] := array_remove(array[actor], null);
begin
  if reason = 'expired' and share.lasting then
    reason := 'not_kept';
    -- Two yeses can be a day apart. If neither person has confirmed since, both confirmations are missing.
    ended_by := array(
      select person_id from private.share_sides where share_id = share.id and keep_by < ended_at + interval '24 hours');
  end if;
  delete from private.last_shares where pair_id = share.pair_id;
  insert into private.last_shares (pair_id, ended_at, reason, ended_by, duration_s, lasting, located_ids, exact_ids)
  values (
    share.pair_id, ended_at, reason, ended_by, share.duration_s, share.lasting, private.located_in(share.id),
    array(select person_id from private.share_sides where share_id = share.id and precision_level = 'exact'));
end $$;

create or replace function private.last_share_json(pair uuid, me uuid) returns jsonb
language plpgsql set search_path = '' as $$
begin
  return (
    select jsonb_build_object(
      'ended_at', ended_at, 'reason', reason, 'by_me', me = any (ended_by),
      'duration_s', duration_s, 'direction', private.direction_for(me, located_ids), 'lasting', lasting,
      'my_precision', case when me = any (exact_ids) then 'exact' when me = any (located_ids) then 'approximate' end)
    from private.last_shares where pair_id = pair and not exists (select from private.shares where pair_id = pair));
end $$;

-- schemas/41-proposals.sql 5506f6316097
-- The precision that goes with a yes: required from someone who is located, ignored otherwise.
create or replace function private.precision_for(me uuid, located_ids uuid[], precision_level text) returns text
language plpgsql set search_path = '' as $$
begin
  if me <> all (located_ids) then return null; end if;
  perform private.check_argument('precision_level', precision_level is not null);
  return precision_level;
end $$;

create or replace function private.log_yes(
  proposal private.proposals, kind text, actor uuid, actor_precision text, is_renewal boolean
) returns void language plpgsql set search_path = '' as $$
begin
  perform private.log_pair_event(proposal.pair_id, kind, actor,
    jsonb_build_object(
      'duration_s', proposal.duration_s, 'lasting', proposal.lasting, 'located_ids', proposal.located_ids,
      'precision', actor_precision)
    || jsonb_strip_nulls(jsonb_build_object(
      'invited', nullif(proposal.invitation_hash is not null, false), 'renewal', nullif(is_renewal, false))));
  if proposal.lasting then perform private.plan_kept_reminder(actor); end if;
end $$;

-- The first yes.
create or replace function private.make_proposal(
  pair uuid, me uuid, duration_s integer, lasting boolean, located_ids uuid[], precision_level text,
  tapped_at timestamptz default null, invitation_hash bytea default null
) returns uuid language plpgsql set search_path = '' as $$
declare
  my_precision constant text := private.precision_for(me, located_ids, precision_level);
  moment constant timestamptz := private.now();
  proposal private.proposals;
begin
  if my_precision is not null then perform private.require_sender(me); end if;
  if (
    select count(*) from private.proposals
    where pair_id = pair and maker_id = me and created_at > moment - interval '1 hour'
  ) >= 20 then
    perform private.fail('too_many', 'proposals');
  end if;
  perform private.close_proposal(private.open_proposal_of(pair), 'replaced', me);
  update private.proposals set unmet_at = null where pair_id = pair and unmet_at is not null;
  insert into private.proposals (
    pair_id, maker_id, duration_s, lasting, located_ids, maker_precision, invitation_hash,
    agreed_at, exact_at, created_at, expires_at)
  values (
    pair, me, duration_s, lasting is true, located_ids, my_precision, invitation_hash,
    private.given_at(tapped_at), private.given_at(tapped_at), moment,
    moment + make_interval(secs => least(greatest(duration_s, 15 * 60), 24 * 3600)))
  returning * into proposal;
  perform private.log_yes(proposal, 'proposed', me, my_precision, (private.share_of(pair)).id is not null);
  perform private.plan_notice(private.partner_in(p, me), 'proposed', moment, pair, proposal.id)
  from private.pairs p where p.id = pair;
  return proposal.id;
end $$;

-- Puts one person's yes into their side of a share. A renewal leaves their pause as it is.
create or replace function private.join_share(
  share uuid, person uuid, precision_level text, agreed_at timestamptz, exact_at timestamptz
) returns void language plpgsql set search_path = '' as $$
begin
  insert into private.share_sides (share_id, person_id, fixes_from, agreed_at, unpaused_at, exact_at)
  values (share, person, private.now(), agreed_at, agreed_at, exact_at)
  on conflict (share_id, person_id) do update set agreed_at = excluded.agreed_at, exact_at = excluded.exact_at;
  perform private.change_precision(share, person, precision_level);
end $$;

-- The second yes: the only place where a share starts or is renewed.
create or replace function private.accept_proposal(
  proposal private.proposals, me uuid, lasting boolean, precision_level text, tapped_at timestamptz default null
) returns void language plpgsql set search_path = '' as $$
declare
  my_precision constant text := private.precision_for(me, proposal.located_ids, precision_level);
  moment constant timestamptz := private.now();
  is_renewal constant boolean := (private.share_of(proposal.pair_id)).id is not null;
  share uuid;
begin
  if proposal.maker_id = me then perform private.fail('own_proposal'); end if;
  if my_precision is not null then perform private.require_sender(me); end if;
  -- It lasts only if both yeses say so. A program that does not know the term agrees to `duration_s`.
  proposal.lasting := proposal.lasting and lasting is true;
  insert into private.shares (pair_id, started_at, ends_at, duration_s, lasting)
  values (proposal.pair_id, moment, moment + make_interval(secs => proposal.duration_s), proposal.duration_s, proposal.lasting)
  on conflict (pair_id) do update set ends_at = excluded.ends_at, duration_s = excluded.duration_s, lasting = excluded.lasting
  returning id into share;
  update private.proposals set outcome = 'accepted', share_id = share where id = proposal.id;
  update private.pairs set has_shared = true where id = proposal.pair_id and not has_shared;
  perform private.join_share(share, me, my_precision, private.given_at(tapped_at), private.given_at(tapped_at));
  perform private.join_share(share, proposal.maker_id, proposal.maker_precision, proposal.agreed_at, proposal.exact_at);
  perform private.set_keep_dates(share, proposal, moment);
  perform private.plan_share_notices(private.share_of(proposal.pair_id), proposal.maker_id);
  perform private.log_yes(proposal, 'accepted', me, my_precision, is_renewal);
end $$;

create or replace function private.own_proposal(me uuid, proposal_id uuid) returns private.proposals
language plpgsql set search_path = '' as $$
declare
  proposal private.proposals;
begin
  perform private.check_argument('proposal_id', proposal_id is not null);
  select p.* into proposal from private.proposals p join private.pairs pair on pair.id = p.pair_id
  where p.id = proposal_id and me in (pair.person_a, pair.person_b);
  if not found then perform private.fail('not_found'); end if;
  return proposal;
end $$;

create or replace function private.propose_share(
  pair_id uuid, duration_s integer, precision_level text, direction text default 'both', tapped_at timestamptz default null,
  lasting boolean default false
) returns jsonb language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.caller();
  pair private.pairs;
  located uuid[];
  standing private.proposals;
begin
  perform private.check_terms(duration_s, direction), private.check_precision(precision_level);
  perform private.lock_caller_and_pairs(me);
  pair := private.own_pair(me, pair_id);
  if pair.ended_at is not null then perform private.fail('not_found'); end if;
  perform private.refuse_if_overtaken(me, tapped_at, array[private.partner_in(pair, me)], array['terms', precision_level]);
  located := private.located_ids(pair, me, direction);
  standing := private.open_proposal_of(pair.id);
  if standing.maker_id <> me and standing.duration_s = duration_s and standing.located_ids = located then
    perform private.accept_proposal(standing, me, lasting, precision_level, tapped_at);
    return jsonb_build_object('proposal_id', standing.id, 'accepted', true);
  end if;
  -- Nobody may ask to see without being seen, except to renew what was offered to them.
  perform private.check_argument('direction',
    direction <> 'theirs' or private.located_in((private.share_of(pair.id)).id) = located);
  return jsonb_build_object(
    'proposal_id', private.make_proposal(pair.id, me, duration_s, lasting, located, precision_level, tapped_at),
    'accepted', false);
end $$;
call private.expose('private.propose_share');

create or replace function private.accept_share(
  proposal_id uuid, precision_level text, tapped_at timestamptz default null, lasting boolean default false
) returns jsonb language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.caller();
  proposal private.proposals;
begin
  perform private.check_precision(precision_level);
  perform private.lock_caller_and_pairs(me);
  proposal := private.own_proposal(me, proposal_id);
  perform private.refuse_if_overtaken(me, tapped_at, array[proposal.maker_id], array['terms', precision_level]);
  if proposal.outcome = 'accepted' and proposal.maker_id <> me then return null; end if;
  if proposal.outcome is not null then perform private.fail('not_found'); end if;
  perform private.accept_proposal(proposal, me, lasting, precision_level, tapped_at);
  return null;
end $$;
call private.expose('private.accept_share');

-- schemas/42-invitations.sql 6bd7ab45c620
create or replace function private.hash_secret(secret text) returns bytea
language plpgsql set search_path = '' as $$
begin
  return sha256(convert_to(secret, 'utf8'));
end $$;

create or replace function private.open_invitations_of(person uuid) returns setof private.invitations
language plpgsql set search_path = '' as $$
begin
  return query select * from private.invitations
  where inviter_id = person and redeemed_by is null and expires_at > private.now();
end $$;

-- The hashes of all that could be the code. People paste the whole link, a chat message around it,
-- or the code in any case and grouping.
create or replace function private.code_hashes(pasted text) returns bytea[]
language plpgsql set search_path = '' as $$
declare
  runs constant text[] := array(
    select regexp_replace(run[1], '[^0-9a-f]', '', 'g')
    from regexp_matches(lower(left(pasted, 4096)), '((?:[0-9a-f][\s\u00a0\u200b\u2010-\u2015-]*){32,})', 'g') run);
begin
  perform private.check_argument('code', pasted is not null);
  -- Words beside the code may end or start with letters that are hex digits too.
  return array(
    select private.hash_secret(substr(run, start, 32))
    from unnest(runs) run, generate_series(1, least(length(run) - 31, 16)) start limit 64);
end $$;

create or replace function private.find_invitation(pasted text) returns private.invitations
language plpgsql set search_path = '' as $$
declare
  hashes constant bytea[] := private.code_hashes(pasted);
begin
  return (select i from private.invitations i where code_hash = any (hashes) and expires_at > private.now() limit 1);
end $$;

create or replace function private.require_redeemable(invitation private.invitations, me uuid) returns void
language plpgsql set search_path = '' as $$
begin
  if invitation.id is null or invitation.redeemed_by is not null then perform private.fail('not_found'); end if;
  if private.is_blocked_between(me, invitation.inviter_id) then perform private.fail('not_found'); end if;
  if invitation.inviter_id = me then perform private.fail('own_invitation'); end if;
end $$;

create or replace function private.invited_direction(invitation private.invitations) returns text
language plpgsql set search_path = '' as $$
begin
  return case invitation.direction when 'mine' then 'theirs' else 'both' end;
end $$;

create or replace function private.active_pair_of(me uuid, inviter uuid) returns private.pairs
language plpgsql set search_path = '' as $$
begin
  return (
    select p from private.pairs p
    where person_a = least(me, inviter) and person_b = greatest(me, inviter) and ended_at is null);
end $$;

-- The caller holds both people's locks.
create or replace function private.pair_up(me uuid, inviter uuid) returns private.pairs
language plpgsql set search_path = '' as $$
declare
  pair private.pairs := private.active_pair_of(me, inviter);
begin
  if pair.id is not null then return pair; end if;
  if exists (
    select from unnest(array[me, inviter]) person
    where (select count(*) from private.pairs_of(person) where ended_at is null) >= 50
  ) then
    perform private.fail('too_many', 'pairs');
  end if;
  insert into private.pairs (person_a, person_b, match_code, created_at)
  values (least(me, inviter), greatest(me, inviter), to_char(floor(private.random_fraction() * 1e6), 'FM000000'), private.now())
  returning * into pair;
  perform private.log_pair_event(pair.id, 'paired', me);
  return pair;
end $$;

create or replace function private.create_invitation(duration_s integer, direction text default 'both', lasting boolean default false)
returns jsonb language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.caller();
  code constant text := private.random_hex(32);
  invitation private.invitations;
begin
  perform private.check_terms(duration_s, direction), private.check_argument('direction', direction <> 'theirs');
  perform private.lock_caller(me);
  if (select count(*) from private.open_invitations_of(me)) >= 10 then perform private.fail('too_many', 'invitations'); end if;
  insert into private.invitations (inviter_id, code_hash, duration_s, direction, lasting, expires_at)
  values (me, private.hash_secret(code), duration_s, direction, lasting is true, private.now() + interval '24 hours')
  returning * into invitation;
  perform private.ping(me);
  return jsonb_build_object('id', invitation.id, 'code', code, 'expires_at', invitation.expires_at);
end $$;
call private.expose('private.create_invitation');

create or replace function private.cancel_invitation(invitation_id uuid) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.caller();
begin
  perform private.check_argument('invitation_id', invitation_id is not null);
  perform private.lock_caller(me);
  delete from private.invitations where id = invitation_id and id in (select id from private.open_invitations_of(me));
  if not found then perform private.fail('not_found'); end if;
  perform private.ping(me);
  return null;
end $$;
call private.expose('private.cancel_invitation');

create or replace function private.preview_invitation(code text, or_used boolean default false) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.caller();
  invitation constant private.invitations := private.find_invitation(code);
  inviter_name constant text := (select display_name from private.profiles where id = invitation.inviter_id);
  used_in private.pairs;
begin
  if or_used and invitation.redeemed_by = me then
    used_in := private.own_pair(me, (invitation.redeem_result ->> 'pair_id')::uuid);
  else
    perform private.require_redeemable(invitation, me);
  end if;
  -- The inviter's account may have gone since the invitation was read.
  if inviter_name is null then perform private.fail('not_found'); end if;
  return jsonb_strip_nulls(jsonb_build_object(
    'inviter_name', coalesce(private.partner_json(used_in, me) ->> 'display_name', inviter_name),
    'duration_s', invitation.duration_s,
    'lasting', invitation.lasting,
    'direction', private.invited_direction(invitation),
    'used', nullif(used_in.id is not null, false),
    'pair_id', coalesce(used_in.id, (private.active_pair_of(me, invitation.inviter_id)).id)));
end $$;
call private.expose('private.preview_invitation');

create or replace function private.redeem_invitation(
  code text, precision_level text, tapped_at timestamptz default null, lasting boolean default false
) returns jsonb language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.caller();
  invitation private.invitations := private.find_invitation(code);
  pair private.pairs;
  result jsonb;
begin
  perform private.check_precision(precision_level);
  perform private.lock_caller_and_pairs(me, invitation.inviter_id);
  -- Somebody else may have used it while this call waited.
  select * into invitation from private.invitations where id = invitation.id;
  if invitation.redeemed_by is distinct from me then perform private.require_redeemable(invitation, me); end if;
  perform private.refuse_if_overtaken(
    me, tapped_at, array[invitation.id, invitation.inviter_id], array['terms', precision_level]);
  if invitation.redeemed_by = me then return invitation.redeem_result; end if;
  pair := private.pair_up(me, invitation.inviter_id);
  result := jsonb_build_object('pair_id', pair.id, 'proposal_id', private.make_proposal(
    pair.id, me, invitation.duration_s, invitation.lasting and lasting,
    private.located_ids(pair, me, private.invited_direction(invitation)), precision_level, tapped_at, invitation.code_hash));
  update private.invitations set redeemed_by = me, redeem_result = result where id = invitation.id;
  return result;
end $$;
call private.expose('private.redeem_invitation');

-- schemas/43-saying-no.sql 6eccc8923536
-- Every way to end or pause sharing, from the call down to the erased position.
-- A Stop runs: stop_share, stop_pair, end_share, hide. It holds the pair's lock, as every read of a position does.
-- `tapped_at` lets a no that arrives late spare a yes that its owner gave afterwards. Without it, nothing is spared.

create or replace function private.stop_share(pair_id uuid, tapped_at timestamptz default null) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.caller();
  pair constant private.pairs := private.lock_own_pair(me, pair_id);
begin
  perform private.remember_no(me, private.partner_in(pair, me), 'sharing');
  perform private.stop_pair(pair.id, me, tapped_at);
  return null;
end $$;
call private.expose('private.stop_share');

-- Ends the pair's share and its open proposal. The caller holds the pair's lock.
create or replace function private.stop_pair(pair uuid, actor uuid, tapped_at timestamptz) returns void
language plpgsql set search_path = '' as $$
declare
  share constant private.shares := private.share_of(pair);
  proposal constant private.proposals := private.open_proposal_of(pair);
  ends_share constant boolean :=
    share.id is not null and not private.came_after((private.side_of(share.id, actor)).agreed_at, tapped_at);
begin
  if not private.came_after(proposal.agreed_at, tapped_at)
    or ends_share and (proposal.maker_id <> actor or private.needs_its_share(proposal, share.id))
  then
    perform private.refuse_proposal(proposal, actor);
  end if;
  if ends_share then
    -- Writing the log line pings both people, whose devices then ask what has changed.
    perform private.log_pair_event(pair, 'stopped', actor, private.end_share(share, private.now(), 'stopped', actor));
  end if;
end $$;

-- Returns the detail for the log line: how long the share lasted and how often each looked.
create or replace function private.end_share(share private.shares, ended_at timestamptz, reason text, actor uuid)
returns jsonb language plpgsql set search_path = '' as $$
declare
  look_counts jsonb;
begin
  if share.id is null then return '{}'; end if;
  select jsonb_object_agg(s.person_id, coalesce(l.look_count, 0)) into look_counts
  from private.share_sides s
  left join private.looks l on l.share_id = s.share_id and l.viewer_id = s.person_id
  where s.share_id = share.id;
  perform private.hide(share.id, person_id, ended_at) from private.share_sides where share_id = share.id;
  perform private.drop_planned_notices(share);
  perform private.remember_share(share, ended_at, reason, actor);
  delete from private.shares where id = share.id;
  return jsonb_strip_nulls(jsonb_build_object('lasting', nullif(share.lasting, false), 'receipt', jsonb_build_object(
    'lasted_s', greatest(0, round(extract(epoch from ended_at - share.started_at))), 'looks', look_counts)));
end $$;

-- Hides one person from the other at once: the position goes, and the look at it ends for good.
create or replace function private.hide(share uuid, person uuid, hidden_at timestamptz) returns void
language plpgsql set search_path = '' as $$
begin
  delete from private.positions where share_id = share and person_id = person;
  perform private.end_look_line(l, hidden_at) from private.looks l where share_id = share and viewer_id <> person;
  update private.looks set touched_at = null where share_id = share and viewer_id <> person;
end $$;

create or replace function private.refuse_proposal(proposal private.proposals, actor uuid) returns void
language plpgsql set search_path = '' as $$
begin
  perform private.close_proposal(
    proposal, case proposal.maker_id when actor then 'withdrawn' else 'declined' end, actor);
end $$;

create or replace function private.close_proposal(
  proposal private.proposals, closed_as text, actor uuid, closed_at timestamptz default null
) returns void language plpgsql set search_path = '' as $$
begin
  if proposal.id is null then return; end if;
  update private.proposals
  set outcome = closed_as,
    unmet_at = case when closed_as in ('declined', 'lapsed') then coalesce(closed_at, private.now()) end
  where id = proposal.id;
  perform private.log_pair_event(proposal.pair_id, closed_as, actor, at => closed_at);
end $$;

create or replace function private.withdraw_own_proposal(pair uuid, me uuid, tapped_at timestamptz) returns void
language plpgsql set search_path = '' as $$
declare
  proposal constant private.proposals := private.open_proposal_of(pair);
begin
  if proposal.maker_id = me and not private.came_after(proposal.agreed_at, tapped_at) then
    perform private.refuse_proposal(proposal, me);
  end if;
end $$;

-- Leaves nothing that could locate the caller. Shares in which they only watch go on.
create or replace function private.stop_all(tapped_at timestamptz default null) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.caller();
  pair uuid;
begin
  perform private.lock_caller_and_pairs(me);
  perform private.remember_no(me, me, 'sharing');
  for pair in select id from private.pairs_of(me) where ended_at is null loop
    if me = any (private.located_in((private.share_of(pair)).id)) then
      perform private.stop_pair(pair, me, tapped_at);
    else
      perform private.withdraw_own_proposal(pair, me, tapped_at);
    end if;
  end loop;
  return null;
end $$;
call private.expose('private.stop_all');

-- Ignores `tapped_at`: a later yes may have come from one of the sign-ins that this is meant to shut out.
create or replace function private.stop_everything(tapped_at timestamptz default null) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.caller();
begin
  perform private.lock_caller_and_pairs(me);
  perform private.remember_no(me, me, 'sharing');
  perform private.stop_pair(id, me, null) from private.pairs_of(me) where ended_at is null;
  delete from private.invitations where inviter_id = me;
  delete from auth.sessions where user_id = me and id <> private.sign_in_id();
  perform private.end_tracker(me);
  perform private.log_account_event(me, 'stopped_everything');
  return null;
end $$;
call private.expose('private.stop_everything');

-- With `for_s` the pause lifts itself (47-timed-pauses.sql).
create or replace function private.pause_share(pair_id uuid, for_s jsonb default null, tapped_at timestamptz default null)
returns jsonb language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.caller();
  pair constant private.pairs := private.lock_own_pair(me, pair_id);
  side constant private.share_sides := private.side_of((private.share_of(pair.id)).id, me);
  timer constant timestamptz := private.timer_for(pair.id, me, for_s, tapped_at);
begin
  perform private.remember_no(me, private.partner_in(pair, me), 'sharing');
  perform private.withdraw_own_proposal(pair.id, me, tapped_at);
  if side.share_id is null or private.came_after(side.unpaused_at, tapped_at) then return null; end if;
  if side.paused then
    perform private.prolong_pause(side, timer);
  else
    update private.share_sides set paused = true, paused_until = timer where share_id = side.share_id and person_id = me;
    perform private.hide(side.share_id, person, private.now()) from unnest(array[pair.person_a, pair.person_b]) person;
    perform private.log_pair_event(pair.id, 'paused', me);
  end if;
  return null;
end $$;
call private.expose('private.pause_share');

-- For a no to a proposal that has become a share meanwhile. An accepted renewal cannot be
-- taken back by itself, so there too the share ends.
create or replace function private.stop_share_from(proposal private.proposals, me uuid, tapped_at timestamptz)
returns void language plpgsql set search_path = '' as $$
begin
  if proposal.share_id = (private.share_of(proposal.pair_id)).id then
    perform private.stop_pair(proposal.pair_id, me, tapped_at);
  end if;
end $$;

create or replace function private.decline_share(proposal_id uuid, tapped_at timestamptz default null) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.caller();
  pair constant private.pairs := private.lock_own_pair(me, (private.own_proposal(me, proposal_id)).pair_id);
  proposal constant private.proposals := private.own_proposal(me, proposal_id);
begin
  if proposal.outcome is not null and tapped_at is null then perform private.fail('not_found'); end if;
  perform private.remember_no(me, private.partner_in(pair, me), 'terms');
  if proposal.outcome is null then perform private.refuse_proposal(proposal, me); end if;
  perform private.stop_share_from(proposal, me, tapped_at);
  return null;
end $$;
call private.expose('private.decline_share');

-- Takes back the caller's own use of this code. It answers alike for every code, so it cannot be used to test one.
create or replace function private.decline_invitation(code text, tapped_at timestamptz default null) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.caller();
  hashes constant bytea[] := private.code_hashes(code);
  proposal private.proposals;
begin
  perform private.lock_caller_and_pairs(me);
  perform private.remember_no(me, id, 'terms') from private.invitations where code_hash = any (hashes);
  for proposal in
    select own.* from private.pairs_of(me) pair join private.proposals own on own.pair_id = pair.id
    where own.maker_id = me and own.invitation_hash = any (hashes)
  loop
    if proposal.outcome is null then perform private.withdraw_own_proposal(proposal.pair_id, me, tapped_at); end if;
    perform private.stop_share_from(proposal, me, tapped_at);
  end loop;
  return null;
end $$;
call private.expose('private.decline_invitation');

-- schemas/44-share-controls.sql 7062fc33b9dc
create or replace function private.resume_share(pair_id uuid, tapped_at timestamptz default null) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.caller();
  side private.share_sides;
begin
  perform private.lock_caller_and_pairs(me);
  perform private.refuse_if_overtaken(me, tapped_at, array[private.partner_in(private.own_pair(me, pair_id), me)]);
  side := private.side_of((private.share_of(pair_id)).id, me);
  if side.share_id is null then perform private.fail('not_shared'); end if;
  if not side.paused then return null; end if;
  if side.precision_level is not null then perform private.require_sender(me); end if;
  update private.share_sides
  set paused = false, paused_until = null, agreed_at = private.given_at(tapped_at), unpaused_at = private.given_at(tapped_at)
  where share_id = side.share_id and person_id = me;
  update private.share_sides set fixes_from = private.now() where share_id = side.share_id;
  perform private.log_pair_event(pair_id, 'resumed', me);
  return null;
end $$;
call private.expose('private.resume_share');

-- Choosing `exact` is a yes, and choosing `approximate` is a no.
-- The caller's open proposal follows along, or its acceptance would undo this choice.
create or replace function private.set_precision(pair_id uuid, precision_level text, tapped_at timestamptz default null)
returns jsonb language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.caller();
  is_yes constant boolean := precision_level = 'exact';
  partner uuid;
  side private.share_sides;
  proposal private.proposals;
  changed boolean;
begin
  perform private.check_precision(precision_level);
  perform private.lock_caller_and_pairs(me);
  partner := private.partner_in(private.own_pair(me, pair_id), me);
  if is_yes then perform private.refuse_if_overtaken(me, tapped_at, array[partner], array['exact']); end if;
  if not is_yes then
    perform private.remember_no(me, partner, 'exact');
    -- A Stop that was tapped after this can arrive before it, and "Same again" must not offer Exact then.
    update private.last_shares ended set exact_ids = array_remove(exact_ids, me) where ended.pair_id = set_precision.pair_id;
  end if;
  side := private.side_of((private.share_of(pair_id)).id, me);
  select * into proposal from private.open_proposal_of(pair_id) where maker_id = me;
  -- A dated no succeeds with nothing to change, because an error would undo the record of it.
  if side.share_id is null and proposal.id is null and (is_yes is not false or tapped_at is null) then
    perform private.fail('not_shared');
  end if;
  if side.precision_level is null and proposal.maker_precision is null then return null; end if;
  perform private.check_argument('precision_level', precision_level is not null);
  if is_yes then
    perform private.require_sender(me);
    update private.proposals set exact_at = private.given_at(tapped_at) where id = proposal.id;
    update private.share_sides set exact_at = private.given_at(tapped_at) where share_id = side.share_id and person_id = me;
  end if;
  update private.proposals set maker_precision = precision_level
  where id = proposal.id and maker_precision <> precision_level and (is_yes or not private.came_after(exact_at, tapped_at));
  changed := found;
  if side.precision_level is not null and (is_yes or not private.came_after(side.exact_at, tapped_at)) then
    changed := private.change_precision(side.share_id, me, precision_level) or changed;
  end if;
  if changed then
    perform private.log_pair_event(pair_id, 'precision_changed', me, jsonb_build_object('precision', precision_level));
  end if;
  return null;
end $$;
call private.expose('private.set_precision');

-- schemas/45-parting.sql a2bf54b10e0a
-- Ending a pair, forgetting it, and blocking. To the other person all three look the same.

create or replace function private.end_pair(pair private.pairs, actor uuid) returns void
language plpgsql set search_path = '' as $$
begin
  if pair.id is null or pair.ended_at is not null then return; end if;
  perform private.refuse_proposal(private.open_proposal_of(pair.id), actor);
  update private.pairs
  set ended_at = private.now(),
    last_name_a = (select display_name from private.profiles where id = person_a),
    last_name_b = (select display_name from private.profiles where id = person_b)
  where id = pair.id;
  perform private.log_pair_event(
    pair.id, 'unpaired', actor, private.end_share(private.share_of(pair.id), private.now(), 'unpaired', actor));
end $$;

-- Returns false if the pair stays, because a yes that the caller gave after the tap still stands in it.
create or replace function private.leave_pair(pair private.pairs, me uuid, tapped_at timestamptz) returns boolean
language plpgsql set search_path = '' as $$
declare
  proposal constant private.proposals := private.open_proposal_of(pair.id);
begin
  perform private.remember_no(me, private.partner_in(pair, me), 'sharing');
  if private.came_after((private.side_of((private.share_of(pair.id)).id, me)).agreed_at, tapped_at)
    or proposal.maker_id = me and private.came_after(proposal.agreed_at, tapped_at)
  then
    perform private.stop_pair(pair.id, me, tapped_at);
    return false;
  end if;
  perform private.end_pair(pair, me);
  return true;
end $$;

create or replace function private.unpair(pair_id uuid, tapped_at timestamptz default null) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.caller();
begin
  perform private.leave_pair(private.lock_own_pair(me, pair_id), me, tapped_at);
  return null;
end $$;
call private.expose('private.unpair');

create or replace function private.is_blocked_between(one uuid, other uuid) returns boolean
language plpgsql set search_path = '' as $$
begin
  return exists (select from private.blocks where (person_id, blocked_id) in ((one, other), (other, one)));
end $$;

-- A block spares no later yes, and also ends a newer pair with the same person.
create or replace function private.forget_pair(
  pair_id uuid, block boolean default false, tapped_at timestamptz default null
) returns jsonb language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.caller();
  partner constant uuid := private.partner_in(private.own_pair(me, pair_id), me);
  is_block constant boolean := coalesce(block, false);
  is_new_block boolean;
  pair private.pairs;
begin
  perform private.lock_caller_and_pairs(me, partner);
  insert into private.blocks (person_id, blocked_id)
  select me, id from private.profiles where id = partner and is_block on conflict do nothing;
  is_new_block := found;
  for pair in
    select * from private.pairs_of(me)
    where id = pair_id or is_block and ended_at is null and partner in (person_a, person_b)
  loop
    continue when not private.leave_pair(pair, me, case when not is_block then tapped_at end);
    insert into private.forgotten_pairs (person_id, pair_id, at) values (me, pair.id, private.now()) on conflict do nothing;
    if found or is_new_block then
      perform private.log_account_event(me, 'pair_forgotten', jsonb_build_object('pair_id', pair.id, 'blocked', is_block));
    end if;
  end loop;
  return null;
end $$;
call private.expose('private.forget_pair');

create or replace function private.forgotten_json(me uuid) returns jsonb
language plpgsql set search_path = '' as $$
begin
  return to_jsonb(array(
    select jsonb_build_object(
      'pair_id', pair.id, 'partner', private.partner_json(pair, me), 'at', f.at,
      'blocked', exists (select from private.blocks where person_id = me and blocked_id = private.partner_in(pair, me)))
    from private.forgotten_pairs f join private.pairs pair on pair.id = f.pair_id
    where f.person_id = me order by f.at desc, pair.created_at desc));
end $$;

create or replace function private.list_forgotten() returns jsonb
language plpgsql security definer set search_path = '' as $$
begin
  return private.forgotten_json(private.caller());
end $$;
call private.expose('private.list_forgotten');

create or replace function private.unblock(person_id uuid) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.caller();
begin
  perform private.check_argument('person_id', person_id is not null);
  perform private.lock_caller(me);
  delete from private.blocks b where b.person_id = me and b.blocked_id = unblock.person_id;
  if found then perform private.log_account_event(me, 'unblocked', jsonb_build_object('person_id', person_id)); end if;
  return null;
end $$;
call private.expose('private.unblock');

-- schemas/46-lasting-shares.sql 1d3a1fd154d2
-- A lasting share runs until one of the two stops it. So that a forgotten phone does not go on for ever,
-- each person it locates has a date by which to confirm, and its `ends_at` is the earlier of those dates.

create or replace function private.confirmation_period() returns interval
language plpgsql immutable set search_path = '' as $$
begin
  return interval '2160 hours';
end $$;

-- After the second yes, also of a renewal, which can make a share lasting or ordinary.
-- Each yes counts as a confirmation, from when it arrived.
create or replace function private.set_keep_dates(share uuid, proposal private.proposals, accepted_at timestamptz)
returns void language plpgsql set search_path = '' as $$
begin
  update private.share_sides
  set keep_by = case when proposal.lasting and precision_level is not null then greatest(keep_by,
    case person_id when proposal.maker_id then proposal.created_at else accepted_at end + private.confirmation_period()) end
  where share_id = share;
  if proposal.lasting then perform private.apply_keep_dates(share); end if;
end $$;

create or replace function private.apply_keep_dates(share uuid) returns void
language plpgsql set search_path = '' as $$
begin
  update private.shares set ends_at = (select min(keep_by) from private.share_sides where share_id = share) where id = share;
  -- A key follows its owner's own date, so no partner can prolong it. One that has run out stays so.
  update private.trackers t set expires_at = side.keep_by from private.share_sides side
  where side.share_id = share and t.person_id = side.person_id and t.expires_at > private.now() and t.expires_at < side.keep_by;
end $$;

-- It never takes a vacant sender role: one tap for all people must not switch on another device.
-- It leaves `agreed_at` alone, so a Stop for one of those people that arrives late still wins.
create or replace function private.keep_sharing(pair_ids uuid[], tapped_at timestamptz default null) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.caller();
  named constant uuid[] := private.own_pairs_among(me, pair_ids);
  moment timestamptz;
  share private.shares;
begin
  perform private.lock_caller_and_pairs(me);
  perform private.refuse_if_overtaken(
    me, tapped_at, array(select private.partner_in(pair, me) from private.pairs pair where id = any (named)));
  if private.sender_of(me) is distinct from private.sign_in_id() then perform private.fail('not_sender'); end if;
  moment := private.now();
  for share in select * from private.shares where pair_id = any (named) loop
    -- A repeat within a minute changes nothing, which also bounds what a script can write in the partner's log.
    update private.share_sides set keep_by = moment + private.confirmation_period(), kept_at = moment
    where share_id = share.id and person_id = me and keep_by is not null
      and (kept_at between moment - interval '1 minute' and moment) is not true;
    continue when not found;
    perform private.apply_keep_dates(share.id);
    perform private.plan_lasting_notices(share, me), private.plan_kept_reminder(me);
    perform private.log_pair_event(share.pair_id, 'kept', me, at => moment);
  end loop;
  return null;
end $$;
call private.expose('private.keep_sharing');

-- Someone else may have tapped the yes or the confirmation. The reminder names no pair or share, so nothing cancels it.
-- One that is still 8 hours off is as hard to foresee as a new one, and serves for this tap too.
create or replace function private.plan_kept_reminder(person uuid) returns void
language plpgsql set search_path = '' as $$
declare
  moment constant timestamptz := private.now();
begin
  if not exists (
    select from private.notices
    where person_id = person and kind = 'kept' and due_at between moment + interval '8 hours' and moment + interval '24 hours'
  ) then
    perform private.plan_notice(person, 'kept', private.unforeseeable_moment());
  end if;
end $$;

-- What one located person is told until their own date: a reminder a week after they confirmed and
-- every 30 days from then on, and a last call to confirm. The partner's confirmations move none of these.
create or replace function private.plan_lasting_notices(share private.shares, person uuid) returns void
language plpgsql set search_path = '' as $$
declare
  keep_by constant timestamptz := (private.side_of(share.id, person)).keep_by;
  first_at constant timestamptz := greatest(share.started_at, keep_by - private.confirmation_period()) + interval '168 hours';
begin
  delete from private.notices
  where person_id = person and subject_id = share.id and (kind = 'unconfirmed' or is_reminder and due_at > private.now());
  perform private.plan_notice(person, case due_at when first_at then 'weekly' else 'monthly' end, due_at, share.pair_id, share.id)
  from generate_series(first_at, keep_by, interval '720 hours') due_at;
  share.ends_at := keep_by;
  perform private.plan_notice(person, 'unconfirmed', private.warn_at(share), share.pair_id, share.id);
end $$;

-- schemas/47-timed-pauses.sql 17e350c5267d
-- A timed pause is an ordinary pause (43-saying-no.sql) with a resume agreed in advance.
-- The timer is not a later yes: a plain pause or a Stop that arrives late wins over it.

-- When the pause that is asked for should end, or null for a plain one. It raises no error, because that would
-- lose the pause. That is also why `for_s` is JSON: no value fails to convert.
create or replace function private.timer_for(pair uuid, me uuid, for_s jsonb, tapped_at timestamptz) returns timestamptz
language plpgsql set search_path = '' as $$
declare
  moment constant timestamptz := private.now();
  seconds constant numeric := case jsonb_typeof(for_s) when 'number' then for_s::numeric end;
begin
  if (seconds between 1 and 86400 and private.sender_of(me) = private.sign_in_id()) is not true then return null; end if;
  -- Pausing has no limit, so without this one a script could fill the partner's log with short pauses.
  if (
    select count(*) from (select * from private.events where pair_id = pair order by id desc limit 500) latest
    where kind = 'resumed' and actor_id = me and at > moment - interval '1 hour'
  ) >= 60 then
    return null;
  end if;
  -- From the tap, so that a late or repeated request ends at the same moment.
  return greatest(private.given_at(tapped_at) + make_interval(secs => seconds), moment + interval '1 second');
end $$;

-- A timer counts while the sign-in that set it is the sender. A sign-out holds no pair's lock and so cannot
-- clear it: it is void while the role is vacant, and whoever takes the role clears it.
create or replace function private.timer_of(side private.share_sides) returns timestamptz
language plpgsql set search_path = '' as $$
begin
  if side.paused_until is null then return null; end if;
  return (select side.paused_until from private.sign_ins where person_id = side.person_id and is_sender);
end $$;

-- For a pause on top of a standing one. A timer can only move later or go, and the partner is not told.
create or replace function private.prolong_pause(side private.share_sides, timer timestamptz) returns void
language plpgsql set search_path = '' as $$
begin
  update private.share_sides set paused_until = case when timer is not null then greatest(paused_until, timer) end
  where share_id = side.share_id and person_id = side.person_id and paused_until is not null;
  if found then perform private.ping(side.person_id); end if;
end $$;

-- Lifts the pauses whose timer has run out by this moment, each dated then. The caller holds the pair's lock.
create or replace function private.end_timed_pauses(share private.shares, moment timestamptz) returns void
language plpgsql set search_path = '' as $$
declare
  side private.share_sides;
begin
  for side in
    select * from private.share_sides
    where share_id = share.id and paused_until <= moment and paused_until < share.ends_at order by paused_until
  loop
    update private.share_sides set paused = private.timer_of(side) is null, paused_until = null
    where share_id = share.id and person_id = side.person_id returning paused into side.paused;
    continue when side.paused;
    update private.share_sides set fixes_from = greatest(fixes_from, side.paused_until) where share_id = share.id;
    perform private.log_pair_event(share.pair_id, 'resumed', side.person_id, at => side.paused_until);
  end loop;
end $$;

-- Comes before a sign-in ends, which must not void a timer that has already run out.
-- A pair that is locked is being settled by whoever holds it.
create or replace function private.settle_timed_pauses_of(person uuid) returns void
language plpgsql set search_path = '' as $$
declare
  share private.shares;
begin
  for share in
    select s.* from private.share_sides side join private.shares s on s.id = side.share_id
    where side.person_id = person and side.paused_until <= private.now()
  loop
    if private.try_lock('pair', share.pair_id) then perform private.settle(share.pair_id); end if;
  end loop;
end $$;

-- schemas/50-positions.sql 61ad7e43acc9
-- A position's whole way through the database.
-- In: publish_position, publish, store_fix. Out: open_look, read_position, close_look.
-- A map with several people takes the same steps for each (58-everyone-at-once.sql).
-- It is erased when its source ends (below), and by every no (43-saying-no.sql).

-- Takes the fix's age and not its time, so that a wrong clock on the phone does no harm.
-- `pair_ids` lets a device send only to those for whom a yes was given on it.
-- `as_of` is the time of the overview that it went by. A fix held up on its way then cannot pass under a later
-- resume or Exact.
create or replace function private.publish_position(
  lat double precision, lon double precision,
  accuracy_m double precision default null, age_ms double precision default 0, pair_ids uuid[] default null,
  as_of timestamptz default null
) returns jsonb language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.caller();
  fix private.positions;
begin
  perform private.check_argument('age_ms', age_ms >= 0 and age_ms < 'infinity');
  -- The cap only keeps the subtraction in range: such a fix is far too old to be stored.
  fix := private.new_fix(me, private.sign_in_id(), lat, lon, accuracy_m,
    private.now() - make_interval(secs => round(least(age_ms, 1e12)) / 1000));
  return private.publish(fix, private.sign_in_id(), private.lock_for_publishing(me, pair_ids), least(fix.taken_at, as_of))
    - 'is_current';
end $$;
call private.expose('private.publish_position');

create or replace function private.new_fix(
  person uuid, source uuid, lat double precision, lon double precision, accuracy_m double precision, taken_at timestamptz
) returns private.positions language plpgsql set search_path = '' as $$
declare
  fix private.positions;
begin
  perform private.check_coordinates(lat, lon);
  perform private.check_argument('accuracy_m', accuracy_m is null or accuracy_m between 0 and 2e7);
  select person, source, lat, lon, accuracy_m, taken_at
  into fix.person_id, fix.source_id, fix.lat, fix.lon, fix.accuracy_m, fix.taken_at;
  return fix;
end $$;

-- Locks and returns the pairs whose share locates this person. Neither a no nor a sign-out can then come in between.
create or replace function private.lock_for_publishing(person uuid, only_pairs uuid[] default null) returns uuid[]
language plpgsql set search_path = '' as $$
declare
  pair_ids constant uuid[] := array(
    select s.pair_id from private.share_sides side join private.shares s on s.id = side.share_id
    where side.person_id = person and side.precision_level is not null
      and (only_pairs is null or s.pair_id = any (only_pairs)));
begin
  perform private.lock_pairs(pair_ids);
  perform private.lock_sign_ins(person);
  return pair_ids;
end $$;

-- The one way in for a fix, from a browser or a tracker. `earliest_at` is the earliest it can have been taken.
create or replace function private.publish(fix private.positions, sign_in uuid, pair_ids uuid[], earliest_at timestamptz)
returns jsonb language plpgsql set search_path = '' as $$
declare
  share private.shares;
  side private.share_sides;
  viewer uuid;
  outcome text;
  sharing boolean := false;
  watched boolean := false;
  is_current boolean := false;
begin
  for share in select * from private.shares where pair_id = any (pair_ids) loop
    side := private.side_of(share.id, fix.person_id);
    continue when side.precision_level is null or not private.is_live(share);
    if not sharing and private.sender_of(fix.person_id) is distinct from sign_in then perform private.fail('not_sender'); end if;
    sharing := true;
    viewer := private.who_looks_at(share.id, fix.person_id);
    watched := watched or viewer is not null;
    outcome := private.store_fix(side, fix, earliest_at);
    is_current := is_current or outcome <> 'too_old';
    if outcome = 'stored' and viewer is not null then
      perform private.ping(viewer, 'moved', jsonb_build_object('pair_id', share.pair_id));
    end if;
  end loop;
  return jsonb_build_object('sharing', sharing, 'watched', watched, 'is_current', is_current);
end $$;

-- Stores a fix for one live share, at that share's precision. Returns 'stored', 'too_old' or 'passed_over'.
create or replace function private.store_fix(side private.share_sides, fix private.positions, earliest_at timestamptz)
returns text language plpgsql set search_path = '' as $$
declare
  moment constant timestamptz := private.now();
  stored constant private.positions := private.position_of(side);
  -- An area is dated to the minute, but paced by this.
  fix_at constant timestamptz := fix.taken_at;
begin
  -- Sensors report (0, 0) when they have nothing.
  if fix.lat = 0 and fix.lon = 0 then return 'passed_over'; end if;
  -- The server's clock was set back since the yes. From here on the share takes fixes that are fresh now.
  if side.fixes_from > moment then
    update private.share_sides set fixes_from = moment - interval '1 second'
    where share_id = side.share_id and person_id = side.person_id returning * into side;
  end if;
  if earliest_at < side.fixes_from or fix_at < greatest(stored.taken_at, moment - interval '24 hours') then
    return 'too_old';
  end if;
  if side.precision_level = 'approximate' then
    fix := private.approximate(fix, stored);
    -- One area per 5 minutes of the fixes' own time, unless a better fix can replace the area of a poor one.
    if fix_at < private.next_area_at(side)
      and (fix_at >= side.area_taken_at and fix.accuracy_m < stored.accuracy_m) is not true
    then
      return 'passed_over';
    end if;
    update private.share_sides set area_taken_at = fix_at where share_id = side.share_id and person_id = side.person_id;
  -- A phone that loses its satellites for a moment reports a mast, kilometres away.
  elsif fix.accuracy_m > stored.accuracy_m + 200 and fix_at < stored.taken_at + interval '1 minute' then
    return 'passed_over';
  end if;
  insert into private.positions (share_id, person_id, source_id, lat, lon, accuracy_m, taken_at)
  values (side.share_id, side.person_id, fix.source_id, fix.lat, fix.lon, fix.accuracy_m, fix.taken_at)
  on conflict (share_id, person_id) do update
  set source_id = excluded.source_id, lat = excluded.lat, lon = excluded.lon,
    accuracy_m = excluded.accuracy_m, taken_at = excluded.taken_at;
  return 'stored';
end $$;

-- A stored position counts while its source exists, for 24 hours. One from the future was stored before
-- the server's clock was set back, so nobody knows its age.
create or replace function private.is_readable(stored private.positions) returns boolean
language plpgsql set search_path = '' as $$
declare
  moment constant timestamptz := private.now();
begin
  return stored.taken_at > moment - interval '24 hours' and stored.taken_at <= moment and (
    exists (select from private.sign_ins where id = stored.source_id)
    or exists (select from private.trackers where person_id = stored.person_id and id = stored.source_id and expires_at > moment));
end $$;

create or replace function private.position_of(side private.share_sides) returns private.positions
language plpgsql set search_path = '' as $$
begin
  return (
    select p from private.positions p
    where share_id = side.share_id and person_id = side.person_id and private.is_readable(p));
end $$;

-- A position ends with the sign-in or tracker that sent it, however that ends. A sign-out holds no pair's lock,
-- so this skips a row that is locked: whoever holds it is erasing or replacing it already.
create or replace function private.erase_what_it_sent() returns trigger
language plpgsql security definer set search_path = '' as $$
declare
  pair private.pairs;
begin
  for pair in
    with erased as (
      delete from private.positions where (share_id, person_id) in (
        select p.share_id, p.person_id from private.share_sides side join private.positions p using (share_id, person_id)
        where side.person_id = old.person_id and p.source_id = old.id for update of p skip locked)
      returning share_id)
    select p.* from erased join private.shares s on s.id = erased.share_id join private.pairs p on p.id = s.pair_id
  loop
    perform private.ping(private.partner_in(pair, old.person_id), 'moved', jsonb_build_object('pair_id', pair.id));
    perform private.ping_pair(pair.id);
  end loop;
  return null;
end $$;

create or replace trigger erase_what_it_sent after delete on private.sign_ins
for each row execute function private.erase_what_it_sent();
create or replace trigger erase_what_it_sent after delete on private.trackers
for each row execute function private.erase_what_it_sent();

-- Looking takes two calls. A PostgREST caller can read a result and still make its transaction
-- fail, so one call that both logged and read would allow a look that is never logged.
create or replace function private.open_look(pair_id uuid) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.caller();
  side constant private.share_sides := private.visible_side(private.lock_own_pair(me, pair_id), me);
begin
  return jsonb_build_object('until', private.log_look(pair_id, side, me));
end $$;
call private.expose('private.open_look');

-- Starts a look at this side, or continues a recent one in the same log line. Returns when it runs out.
create or replace function private.log_look(pair_id uuid, side private.share_sides, me uuid) returns timestamptz
language plpgsql set search_path = '' as $$
declare
  moment constant timestamptz := private.now();
  look_ends constant timestamptz := moment + interval '60 seconds';
  look private.looks;
  is_new boolean;
begin
  select * into look from private.looks l where share_id = side.share_id and viewer_id = me and private.is_recent(l);
  is_new := not found;
  if is_new then
    look.event_id := private.log_pair_event(pair_id, 'looked', me, at => moment, until => look_ends);
  else
    update private.events set until = look_ends where id = look.event_id;
    if look.is_closed then perform private.ping_pair(pair_id); end if;
  end if;
  insert into private.looks as l (share_id, viewer_id, event_id, opened_in, touched_at)
  values (side.share_id, me, look.event_id, pg_current_xact_id(), moment)
  on conflict (share_id, viewer_id) do update
  set event_id = excluded.event_id, opened_in = excluded.opened_in, touched_at = moment, is_closed = false,
    look_count = l.look_count + is_new::integer;
  perform private.mark_sign_in_used(me);
  return look_ends;
end $$;

create or replace function private.read_position(pair_id uuid) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.caller();
  -- Under the lock, consent, look and position are all of one moment.
  side constant private.share_sides := private.visible_side(private.lock_own_pair(me, pair_id), me);
begin
  if not private.has_logged_look(side, me) then perform private.fail('look_required'); end if;
  return private.reading_of(side) || jsonb_build_object('server_time', private.now());
end $$;
call private.expose('private.read_position');

-- The look must be open, and from an earlier transaction: this one can still be rolled back.
create or replace function private.has_logged_look(side private.share_sides, me uuid) returns boolean
language plpgsql set search_path = '' as $$
begin
  return exists (
    select from private.looks l
    where share_id = side.share_id and viewer_id = me and private.is_open(l)
      and opened_in is distinct from pg_current_xact_id_if_assigned());
end $$;

create or replace function private.reading_of(side private.share_sides) returns jsonb
language plpgsql set search_path = '' as $$
begin
  return jsonb_build_object('area_due_at', private.area_due_at(side), 'position', (
    select jsonb_build_object(
      'lat', lat, 'lon', lon, 'accuracy_m', accuracy_m, 'precision', side.precision_level, 'taken_at', taken_at)
    from private.position_of(side) where share_id is not null));
end $$;

create or replace function private.close_look(pair_id uuid) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.caller();
  share constant private.shares := private.share_of((private.lock_own_pair(me, pair_id)).id);
  look private.looks;
begin
  select * into look from private.looks l where share_id = share.id and viewer_id = me and private.is_open(l);
  if not found then return null; end if;
  perform private.end_look_line(look, private.now());
  update private.looks set is_closed = true, touched_at = private.now() where share_id = share.id and viewer_id = me;
  perform private.ping_pair(pair_id);
  return null;
end $$;
call private.expose('private.close_look');

-- The partner's side of the share, if the caller may see them right now.
create or replace function private.visible_side(pair private.pairs, me uuid) returns private.share_sides
language plpgsql set search_path = '' as $$
declare
  share constant private.shares := private.share_of(pair.id);
  side constant private.share_sides := private.side_of(share.id, private.partner_in(pair, me));
begin
  if not private.is_visible(share, side) then perform private.fail('not_shared'); end if;
  return side;
end $$;

create or replace function private.is_visible(share private.shares, side private.share_sides) returns boolean
language plpgsql set search_path = '' as $$
begin
  return side.precision_level is not null and private.is_live(share);
end $$;

-- Opened or closed in the last minute. Both ends are checked, so that setting the clock back revives no look.
create or replace function private.is_recent(look private.looks) returns boolean
language plpgsql set search_path = '' as $$
declare
  moment constant timestamptz := private.now();
begin
  return coalesce(look.touched_at <= moment and moment < look.touched_at + interval '60 seconds', false);
end $$;

create or replace function private.is_open(look private.looks) returns boolean
language plpgsql set search_path = '' as $$
begin
  return not look.is_closed and private.is_recent(look);
end $$;

create or replace function private.who_looks_at(share uuid, person uuid) returns uuid
language plpgsql set search_path = '' as $$
begin
  return (select viewer_id from private.looks l where share_id = share and viewer_id <> person and private.is_open(l));
end $$;

-- Cuts a look's log line short. It never ends before its last renewal, whatever the clock has done since.
create or replace function private.end_look_line(look private.looks, ended_at timestamptz) returns void
language plpgsql set search_path = '' as $$
begin
  update private.events set until = greatest(look.touched_at, ended_at)
  where id = look.event_id and until > ended_at and look.touched_at > ended_at - interval '60 seconds';
end $$;

-- schemas/53-trackers.sql 23393445a669
-- A tracker's key is never consent. It only stands in for the sign-in that made it.

-- 30 days, and never before a lasting share that locates its owner. The caller holds the locks of their pairs.
create or replace function private.tracker_expiry(person uuid) returns timestamptz
language plpgsql set search_path = '' as $$
begin
  return greatest(private.now() + interval '720 hours', (select max(keep_by) from private.share_sides where person_id = person));
end $$;

create or replace function private.tracker_json(me uuid) returns jsonb
language plpgsql set search_path = '' as $$
begin
  return (
    select jsonb_build_object(
      'expires_at', expires_at, 'last_used_at', last_used_at, 'this_device', sign_in_id = private.sign_in_id(),
      'counts', sign_in_id is not distinct from private.sender_of(me),
      'last_outcome', last_outcome, 'last_alarm_at', last_alarm_at)
    from private.trackers where person_id = me and expires_at > private.now());
end $$;

create or replace function private.end_tracker(person uuid) returns void
language plpgsql set search_path = '' as $$
begin
  perform private.lock_sign_ins(person);
  delete from private.trackers where person_id = person;
  if found then perform private.log_account_event(person, 'tracker_removed'); end if;
end $$;

create or replace function private.link_tracker() returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.caller();
  key constant text := private.random_hex(32);
  expiry timestamptz;
begin
  perform private.require_recent_sign_in();
  perform private.lock_caller_and_pairs(me), private.hold_sign_in(me);
  expiry := private.tracker_expiry(me);
  perform private.end_tracker(me);
  insert into private.trackers (person_id, sign_in_id, key_hash, linked_at, expires_at)
  values (me, private.sign_in_id(), private.hash_secret(key), private.now(), expiry);
  perform private.mark_sign_in_used(me);
  perform private.log_account_event(me, 'tracker_linked');
  perform private.plan_notice(me, 'new_tracker', private.unforeseeable_moment());
  return jsonb_build_object('key', key, 'expires_at', expiry);
end $$;
call private.expose('private.link_tracker');

-- Only on the phone itself: no other sign-in may keep it sending.
create or replace function private.renew_tracker() returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.caller();
  expiry timestamptz;
begin
  perform private.lock_caller_and_pairs(me);
  expiry := private.tracker_expiry(me);
  update private.trackers set expires_at = expiry
  where sign_in_id = private.sign_in_id() and expires_at > private.now();
  if not found then perform private.fail('not_found'); end if;
  perform private.log_account_event(me, 'tracker_renewed');
  return jsonb_build_object('expires_at', expiry);
end $$;
call private.expose('private.renew_tracker');

create or replace function private.remove_tracker(tapped_at timestamptz default null) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.caller();
begin
  perform private.lock_caller(me);
  if not private.came_after((select linked_at from private.trackers where person_id = me), tapped_at) then
    perform private.end_tracker(me);
  end if;
  return null;
end $$;
call private.expose('private.remove_tracker');

-- schemas/55-notices.sql cb03ae282bd9
-- What people are told outside the app. Nothing here follows from a stop, pause, decline or unpair.

create or replace function private.plan_notice(
  person uuid, kind text, due_at timestamptz, pair uuid default null, subject uuid default null
) returns void language plpgsql set search_path = '' as $$
begin
  insert into private.notices (person_id, kind, due_at, pair_id, subject_id) values (person, kind, due_at, pair, subject);
end $$;

-- Whoever held someone's unlocked phone must not know when to take it again.
create or replace function private.unforeseeable_moment() returns timestamptz
language plpgsql set search_path = '' as $$
begin
  return private.now() + make_interval(secs => (8 + 16 * private.random_fraction()) * 3600);
end $$;

-- A share is about to end in its last tenth, but between 5 minutes and a day ahead. A lasting one, 3 days ahead.
create or replace function private.warn_at(share private.shares) returns timestamptz
language plpgsql set search_path = '' as $$
begin
  if share.lasting then return share.ends_at - interval '72 hours'; end if;
  return share.ends_at - least(greatest((share.ends_at - share.started_at) / 10, interval '5 minutes'), interval '24 hours');
end $$;

-- A reminder that is already due stays, and so does a new pair's: a partner must not be able to undo one.
create or replace function private.drop_planned_notices(share private.shares) returns void
language plpgsql set search_path = '' as $$
begin
  delete from private.notices where pair_id = share.pair_id and subject_id = share.id and due_at > private.now();
end $$;

-- Comes before the second yes is logged, so that the log tells who has been located in this pair before.
create or replace function private.plan_share_notices(share private.shares, maker uuid) returns void
language plpgsql set search_path = '' as $$
declare
  moment constant timestamptz := private.now();
  week constant interval := interval '168 hours';
  person uuid;
begin
  perform private.drop_planned_notices(share);
  -- A renewal overtakes a warning that is still on its way.
  update private.notices set subject_id = null where pair_id = share.pair_id and kind in ('ending', 'unconfirmed');
  perform private.plan_notice(maker, 'accepted', moment, share.pair_id, share.id);
  perform private.plan_notice(person_id, 'ending', private.warn_at(share), share.pair_id, share.id)
  from private.share_sides where share_id = share.id and private.warn_at(share) > moment and not share.lasting;
  foreach person in array private.located_in(share.id) loop
    if share.lasting then
      perform private.plan_lasting_notices(share, person);
    else
      perform private.plan_notice(person, 'weekly', due_at, share.pair_id, share.id)
      from generate_series(share.started_at + week, share.ends_at, week) due_at where due_at > moment;
    end if;
    if not exists (
      select from private.events
      where pair_id = share.pair_id and kind = 'accepted' and detail -> 'located_ids' ? person::text
    ) then
      perform private.plan_notice(person, 'new_pair', private.unforeseeable_moment());
    end if;
  end loop;
end $$;

-- A proposal that was withdrawn or answered, or a share that has ended, is no longer news.
create or replace function private.is_still_news(notice private.notices) returns boolean
language plpgsql set search_path = '' as $$
declare
  moment constant timestamptz := private.now();
begin
  return notice.is_reminder or notice.kind = 'signed_in'
    or exists (select from private.proposals where id = notice.subject_id and outcome is null and expires_at > moment)
    or exists (select from private.shares where id = notice.subject_id and ends_at > moment);
end $$;

-- The latest of each kind. A sign-in made later does not get one that was already dismissed elsewhere.
create or replace function private.reminders_json(me uuid) returns jsonb
language plpgsql set search_path = '' as $$
declare
  moment constant timestamptz := private.now();
begin
  return to_jsonb(array(
    select jsonb_build_object('id', id, 'kind', kind, 'at', due_at, 'tracker', private.tracker_json(me) is not null)
    from (
      select distinct on (kind) * from private.notices
      where person_id = me and is_reminder and due_at <= moment order by kind, due_at desc, id) latest
    where private.sign_in_id() <> all (dismissed_by)
      and (dismissed_by = '{}' or due_at > (select created_at from auth.sessions s where s.id = private.sign_in_id()))
    order by due_at));
end $$;

create or replace function private.dismiss_reminder(reminder_id uuid) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.caller();
begin
  perform private.check_argument('reminder_id', reminder_id is not null);
  update private.notices set dismissed_by = array_remove(dismissed_by, private.sign_in_id()) || private.sign_in_id()
  where id = reminder_id and person_id = me;
  if not found then perform private.fail('not_found'); end if;
  perform private.ping(me);
  return null;
end $$;
call private.expose('private.dismiss_reminder');

-- schemas/57-outbox.sql b9124c787e37
-- For the `notify` function. Claiming waits for no lock, so it can never hold up a Stop.

-- Lets a scheduler skip the call, which a hosted plan counts. The first call makes the server's keys.
create or replace function private.outbox_has_work() returns boolean
language plpgsql set search_path = '' as $$
declare
  moment constant timestamptz := private.now();
begin
  return exists (select from private.notices where not is_queued and due_at <= moment)
    or exists (select from private.outbox where next_try_at <= moment)
    or not exists (select from private.push_keys);
end $$;

create or replace function private.queue_notice(notice private.notices, by_mail boolean) returns void
language plpgsql set search_path = '' as $$
begin
  update private.notices set is_queued = true where id = notice.id;
  -- One confirmation for several people plans the same notices in each share. They name nobody, so one is enough.
  if notice.kind in ('weekly', 'monthly', 'unconfirmed') and exists (
    select from private.notices twin
    where (person_id, kind, due_at) = (notice.person_id, notice.kind, notice.due_at) and id <> notice.id
      and is_queued and private.is_still_news(twin)
  ) then
    return;
  end if;
  insert into private.outbox (notice_id, sign_in_id, next_try_at)
  select notice.id, sign_in_id, notice.due_at from private.push_subscriptions
  where person_id = notice.person_id and (notice.is_reminder or created_at < notice.due_at)
    and sign_in_id is distinct from notice.subject_id
  for key share skip locked;
  if not notice.is_reminder then return; end if;
  if by_mail then insert into private.outbox (notice_id, next_try_at) values (notice.id, notice.due_at); end if;
  perform private.ping(notice.person_id);
end $$;

-- A reminder names nobody: a partner chooses their own name, and could make it say something else.
create or replace function private.message_json(message private.outbox, notice private.notices) returns jsonb
language plpgsql set search_path = '' as $$
begin
  return jsonb_build_object(
    'id', message.id,
    'kind', notice.kind,
    'pair_id', notice.pair_id,
    'locale', (select locale from private.profiles where id = notice.person_id),
    'partner_name', (
      select display_name from private.pairs pair
      join private.profiles p on p.id = private.partner_in(pair, notice.person_id)
      where pair.id = notice.pair_id and not notice.is_reminder and notice.kind <> 'unconfirmed'),
    'tracker', notice.is_reminder and exists (
      select from private.trackers where person_id = notice.person_id and expires_at > private.now()),
    'email', (select email from auth.users where id = notice.person_id and message.sign_in_id is null),
    'subscription', (
      select jsonb_build_object('endpoint', endpoint, 'keys', jsonb_build_object('p256dh', p256dh, 'auth', auth))
      from private.push_subscriptions where sign_in_id = message.sign_in_id));
end $$;

-- A claim also sets the next try, so a sender that fails or dies needs to report nothing.
-- The waits double from a minute, and the eleventh and last try comes after about 17 hours.
create or replace function private.claim_messages(by_mail boolean) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  moment constant timestamptz := private.now();
  notice private.notices;
  message private.outbox;
  claimed jsonb := '[]';
begin
  for notice in
    select * from private.notices where not is_queued and due_at <= moment
    order by due_at limit 200 for no key update skip locked
  loop
    perform private.queue_notice(notice, by_mail);
  end loop;
  for message in
    select * from private.outbox where next_try_at <= moment order by next_try_at limit 20 for update skip locked
  loop
    select * into notice from private.notices where id = message.notice_id;
    if message.tries < 11 and private.is_still_news(notice) then
      update private.outbox set tries = tries + 1, next_try_at = moment + make_interval(secs => 60 * 2 ^ tries)
      where id = message.id;
      claimed := claimed || private.message_json(message, notice);
    else
      delete from private.outbox where id = message.id;
    end if;
  end loop;
  return claimed;
end $$;
call private.expose('private.claim_messages', 'service_role');

create or replace function private.finish_message(message_id uuid, dead_endpoint text default null) returns jsonb
language plpgsql security definer set search_path = '' as $$
begin
  -- By its endpoint too, because the device may have subscribed again since the claim.
  delete from private.push_subscriptions
  where endpoint = dead_endpoint and sign_in_id = (select sign_in_id from private.outbox where id = message_id);
  delete from private.outbox where id = message_id;
  return null;
end $$;
call private.expose('private.finish_message', 'service_role');

-- schemas/58-everyone-at-once.sql d4da0fc97593
-- `open_look` and `read_position` (50-positions.sql) for a map with several people on it.
-- Each pair is judged alone, and one that does not allow it is left out without an error.

-- Locks the caller's pairs among these, and returns the partners' sides that the caller may see right now.
create or replace function private.lock_visible_sides(me uuid, pair_ids uuid[])
returns table (pair_id uuid, side private.share_sides) language plpgsql set search_path = '' as $$
declare
  named constant uuid[] := private.own_pairs_among(me, pair_ids);
begin
  perform private.lock_pairs(named);
  return query
  select s.pair_id, theirs from private.shares s join private.share_sides theirs on theirs.share_id = s.id
  where s.pair_id = any (named) and theirs.person_id <> me and private.is_visible(s, theirs) order by s.pair_id;
end $$;

create or replace function private.open_looks(pair_ids uuid[]) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.caller();
  seen record;
  opened uuid[] := '{}';
  first_end timestamptz;
begin
  for seen in select * from private.lock_visible_sides(me, pair_ids) loop
    first_end := least(first_end, private.log_look(seen.pair_id, seen.side, me));
    opened := opened || seen.pair_id;
  end loop;
  return jsonb_build_object('until', coalesce(first_end, private.now()), 'pair_ids', opened);
end $$;
call private.expose('private.open_looks');

create or replace function private.read_positions(pair_ids uuid[]) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.caller();
  seen record;
  positions jsonb := '[]';
begin
  for seen in select * from private.lock_visible_sides(me, pair_ids) loop
    continue when not private.has_logged_look(seen.side, me);
    positions := positions || (private.reading_of(seen.side) || jsonb_build_object('pair_id', seen.pair_id));
  end loop;
  return jsonb_build_object('server_time', private.now(), 'positions', positions);
end $$;
call private.expose('private.read_positions');

-- schemas/60-overview.sql 73401e1971ca
create or replace function private.proposal_json(proposal private.proposals, me uuid) returns jsonb
language plpgsql set search_path = '' as $$
begin
  if proposal.id is null then return null; end if;
  return jsonb_build_object(
    'id', proposal.id,
    'by_me', proposal.maker_id = me,
    'duration_s', proposal.duration_s,
    'lasting', proposal.lasting,
    'direction', private.direction_for(me, proposal.located_ids),
    'maker_precision', proposal.maker_precision,
    'invited', proposal.invitation_hash is not null,
    'expires_at', proposal.expires_at);
end $$;

create or replace function private.share_json(share private.shares, me uuid, partner uuid) returns jsonb
language plpgsql set search_path = '' as $$
declare
  mine constant private.share_sides := private.side_of(share.id, me);
  theirs constant private.share_sides := private.side_of(share.id, partner);
  live constant boolean := private.is_live(share);
begin
  -- The sides are gone too if the share was stopped while this overview was being read.
  if mine.share_id is null or theirs.share_id is null then return null; end if;
  return jsonb_build_object(
    'id', share.id,
    'live', live,
    'started_at', share.started_at,
    'ends_at', share.ends_at,
    'duration_s', share.duration_s,
    'lasting', share.lasting,
    'keep_by', mine.keep_by,
    'warn_at', private.warn_at(share),
    'direction', private.direction_for(me, private.located_in(share.id)),
    'my_precision', mine.precision_level,
    'partner_precision', theirs.precision_level,
    'my_area_due_at', case when live then private.area_due_at(mine) end,
    'paused_by_me', mine.paused,
    'paused_until', private.timer_of(mine),
    'paused_by_partner', theirs.paused,
    'partner_is_looking', private.who_looks_at(share.id, me) is not null,
    'partner_looked_at', (
      select private.event_json(e) -> 'until' from private.events e
      where pair_id = share.pair_id and actor_id = partner and kind = 'looked' order by id desc limit 1),
    'meeting_point', (
      select jsonb_build_object('lat', lat, 'lon', lon, 'note', note, 'set_by_me', set_by = me)
      from private.meeting_points where share_id = share.id and live));
end $$;

-- The name is null once the partner's account is deleted.
create or replace function private.partner_json(pair private.pairs, me uuid) returns jsonb
language plpgsql set search_path = '' as $$
declare
  partner constant uuid := private.partner_in(pair, me);
begin
  return jsonb_build_object('id', partner, 'display_name', case
    when pair.ended_at is null then (select display_name from private.profiles where id = partner)
    when partner = pair.person_a then pair.last_name_a
    else pair.last_name_b
  end);
end $$;

create or replace function private.pair_json(pair private.pairs, me uuid) returns jsonb
language plpgsql set search_path = '' as $$
declare
  partner constant uuid := private.partner_in(pair, me);
begin
  return jsonb_build_object(
    'id', pair.id,
    'active', pair.ended_at is null,
    'partner', private.partner_json(pair, me),
    'match_code', pair.match_code,
    'has_shared', pair.has_shared,
    'last_answer', (
      select jsonb_build_object('outcome', outcome, 'at', unmet_at) from private.proposals
      where pair_id = pair.id and maker_id = me and unmet_at is not null),
    'last_share', private.last_share_json(pair.id, me),
    'proposal', private.proposal_json(private.open_proposal_of(pair.id), me),
    'share', private.share_json(private.share_of(pair.id), me, partner));
end $$;

create or replace function private.me_json(me uuid) returns jsonb
language plpgsql set search_path = '' as $$
begin
  return (
    select jsonb_build_object('id', id, 'display_name', display_name, 'locale', locale, 'sender',
      case private.sender_of(me) = private.sign_in_id() when true then 'this_device' when false then 'other_device' end,
      'tracker', private.tracker_json(me))
    from private.profiles where id = me);
end $$;

create or replace function private.get_overview() returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.signed_in_caller();
  overview jsonb;
begin
  perform private.lock_pairs(array(select id from private.pairs_of(me) where ended_at is null and private.is_due(id)));
  overview := jsonb_build_object(
    'server_time', private.now(),
    'me', private.me_json(me),
    'pairs', array(
      select private.pair_json(pair, me) from private.pairs_of(me) pair
      where not exists (select from private.forgotten_pairs where person_id = me and pair_id = pair.id)
      order by pair.created_at, pair.id),
    'invitations', array(
      select jsonb_build_object(
        'id', id, 'expires_at', expires_at, 'duration_s', duration_s, 'direction', direction, 'lasting', lasting)
      from private.open_invitations_of(me) order by expires_at),
    'reminders', private.reminders_json(me));
  -- An account deleted meanwhile would read as a new one, without a name.
  perform private.signed_in_caller();
  perform private.mark_sign_in_used(me);
  return overview;
end $$;
call private.expose('private.get_overview');

-- schemas/70-sign-ins.sql 1ac994077ef9
-- A trigger, so that a sign-in is logged even if it never calls the API.
create or replace function private.on_sign_in() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  insert into private.sign_ins (id, person_id, unused_event_id)
  values (new.id, new.user_id, private.log_account_event(new.user_id, 'signed_in'));
  -- The wait gives `confirm_sign_in` time to say that this was only a check of the password.
  perform private.plan_notice(new.user_id, 'signed_in', private.now() + interval '10 seconds', subject => new.id);
  return null;
exception when others then
  -- Failing here would lock the person out, and so away from Stop.
  raise warning 'a sign-in could not be logged (%)', sqlstate;
  return null;
end $$;

create or replace trigger samen_sign_in after insert on auth.sessions
for each row execute function private.on_sign_in();

create or replace function private.on_sign_out() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  perform private.lock_sign_ins(old.user_id);
  perform private.settle_timed_pauses_of(old.user_id);
  -- When the whole account is going, there is no log left to write in.
  perform private.end_tracker(person_id) from private.trackers
  where sign_in_id = old.id and exists (select from auth.users where id = old.user_id);
  delete from private.sign_ins where id = old.id;
  perform private.ping(old.user_id);
  return null;
end $$;

create or replace trigger samen_sign_out after delete on auth.sessions
for each row execute function private.on_sign_out();

-- Whoever knew the old password may have linked the tracker.
create or replace function private.on_password_change() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  perform private.end_tracker(new.id);
  perform private.log_account_event(new.id, 'password_changed');
  return null;
end $$;

create or replace trigger samen_password_change after update on auth.users
for each row when (old.encrypted_password is distinct from new.encrypted_password)
execute function private.on_password_change();

create or replace function private.sign_ins_json(me uuid) returns jsonb
language plpgsql set search_path = '' as $$
declare
  sender constant uuid := private.sender_of(me);
begin
  return to_jsonb(array(
    select jsonb_build_object('id', id, 'user_agent', user_agent, 'created_at', created_at,
      'this_device', id = private.sign_in_id(), 'is_sender', id is not distinct from sender,
      'gets_push', exists (select from private.push_subscriptions where sign_in_id = s.id))
    from auth.sessions s where user_id = me order by created_at desc));
end $$;

create or replace function private.list_sign_ins() returns jsonb
language plpgsql security definer set search_path = '' as $$
begin
  return private.sign_ins_json(private.caller());
end $$;
call private.expose('private.list_sign_ins');

create or replace function private.end_sign_in(sign_in_id uuid) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.caller();
begin
  perform private.check_argument('sign_in_id', sign_in_id is not null);
  perform private.lock_caller(me);
  delete from auth.sessions where id = sign_in_id and user_id = me;
  if not found then perform private.fail('not_found'); end if;
  perform private.log_account_event(me, 'sign_in_ended');
  return null;
end $$;
call private.expose('private.end_sign_in');

-- A sign-in that has read the overview, looked or sent was more than a check of the password, and is announced at once.
create or replace function private.mark_sign_in_used(me uuid) returns void
language plpgsql set search_path = '' as $$
begin
  update private.sign_ins set unused_event_id = null where id = (
    select id from private.sign_ins where id = private.sign_in_id() and unused_event_id is not null
    for no key update skip locked);
  if not found then return; end if;
  update private.notices set due_at = least(due_at, private.now()) where id in (
    select id from private.notices where person_id = me and subject_id = private.sign_in_id() for no key update skip locked);
end $$;

-- Auth can check a password only by signing in. The sign-in made for that calls this, hands its
-- freshness to the device's own sign-in, and ends.
create or replace function private.confirm_sign_in(sign_in_id uuid) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.signed_in_caller();
  checked_at timestamptz;
  replaced bigint;
begin
  perform private.check_argument('sign_in_id', sign_in_id <> private.sign_in_id());
  perform private.lock_caller(me);
  select unused_event_id into replaced from private.sign_ins where id = private.sign_in_id();
  -- By its own start alone, or two sign-ins could keep each other fresh without the password.
  delete from auth.sessions where id = private.sign_in_id() and created_at > private.now() - interval '10 minutes'
  returning created_at into checked_at;
  if not found then perform private.fail_if_still_signed_in('recent_sign_in_required'); end if;
  insert into private.sign_ins (id, person_id, password_checked_at)
  select id, me, checked_at from auth.sessions where id = sign_in_id and user_id = me
  on conflict (id) do update set password_checked_at = checked_at;
  if not found then perform private.fail('not_found'); end if;
  delete from private.notices where person_id = me and subject_id = private.sign_in_id() and replaced is not null;
  perform private.log_account_event(me, 'password_checked', jsonb_strip_nulls(jsonb_build_object('replaces', replaced)));
  return null;
end $$;
call private.expose('private.confirm_sign_in');

-- schemas/80-sweep.sql 2f4a1b9e7a49
-- Runs each minute and erases what is already unreadable. No access rule depends on it.
-- It waits for no lock: what is busy now is swept next time.
create or replace function private.sweep() returns void
language plpgsql set search_path = '' as $$
declare
  moment constant timestamptz := private.now();
  pair uuid;
begin
  for pair in
    select pair_id from private.shares where ends_at <= moment
    union select pair_id from private.proposals where outcome is null and expires_at <= moment
    union select pair_id from private.shares s join private.share_sides on share_id = s.id where paused_until <= moment
    -- Each lock takes a slot in a table of fixed size.
    limit 1000
  loop
    if private.try_lock('pair', pair) then perform private.settle(pair); end if;
  end loop;
  delete from private.trackers where person_id in (
    select person_id from private.trackers where expires_at <= moment for update skip locked);
  delete from private.positions where (share_id, person_id) in (
    select share_id, person_id from private.positions p where not private.is_readable(p) for update skip locked);
  delete from private.invitations where id in (
    select id from private.invitations where expires_at <= moment for update skip locked);
  delete from private.proposals where id in (
    select id from private.proposals p
    where outcome is not null and expires_at <= moment - interval '24 hours'
      and not exists (select from private.shares where id = p.share_id)
    for update skip locked);
  delete from private.last_nos where (person_id, subject_id, refused) in (
    select person_id, subject_id, refused from private.last_nos
    where received_at <= moment - interval '24 hours' for update skip locked);
  -- A reminder stays in the app for 30 days. Other notices go once nothing is left to send.
  delete from private.notices where id in (
    select id from private.notices n
    where due_at <= moment - interval '30 days'
      or is_queued and not is_reminder and not exists (select from private.outbox where notice_id = n.id)
    for update skip locked);
  perform private.guard_against_clock_steps(), private.sweep_pings();
end $$;

-- A clock that was set back passes the same times again. What is over, or dated in the future, must not count then.
create or replace function private.guard_against_clock_steps() returns void
language plpgsql set search_path = '' as $$
begin
  update private.looks set touched_at = null where (share_id, viewer_id) in (
    select share_id, viewer_id from private.looks l
    where touched_at is not null and not private.is_recent(l) for update skip locked);
  update private.share_sides set agreed_at = null, unpaused_at = null, exact_at = null where (share_id, person_id) in (
    select share_id, person_id from private.share_sides
    where greatest(agreed_at, unpaused_at, exact_at) > private.now() for update skip locked);
  update private.proposals set agreed_at = null, exact_at = null where id in (
    select id from private.proposals
    where outcome is null and greatest(agreed_at, exact_at) > private.now() for update skip locked);
end $$;

-- Supabase Realtime keeps every ping for days, which would be a record of when each person looks and moves.
create or replace function private.sweep_pings() returns void
language plpgsql set search_path = '' as $$
begin
  delete from realtime.messages
  where topic like 'user:%' and event in ('changed', 'moved') and inserted_at < private.now() - interval '1 minute';
exception when insufficient_privilege then
  raise warning 'old pings could not be erased from realtime.messages';
end $$;

-- schemas/81-restore.sql 0a0b44a40dd2
-- A backup knows nothing of the stops that came after it, so none of its yeses may count.
create or replace function private.end_everything_restored(backup_at timestamptz) returns void
language plpgsql set search_path = '' as $$
declare
  detail constant jsonb := jsonb_build_object('backup_at', backup_at);
begin
  delete from private.positions where true;
  perform private.remember_share(s, private.now(), 'restored', null) from private.shares s;
  delete from private.shares where true;
  delete from private.proposals where true;
  delete from private.invitations where true;
  delete from private.last_nos where true;
  delete from private.notices where subject_id is not null and not is_queued;
  perform private.log_pair_event(id, 'restored', null, detail) from private.pairs where ended_at is null;
  perform private.log_account_event(id, 'restored', detail) from auth.users;
end $$;

-- schemas/99-privileges.sql 4aaf198b6276
-- PostgreSQL lets everyone run a new function, so every migration ends with this.
revoke all on all routines in schema private from public;
