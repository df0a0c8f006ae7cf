-- schemas/20-caller.sql 5a72dd8a8e3b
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

-- Each statement sees what others have committed by then, so something may be missing
-- only because the account or the sign-in went during this call.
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
    select from auth.sessions where id = private.sign_in_id() and created_at > private.now() - interval '10 minutes'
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

-- schemas/42-invitations.sql c4e12cefb2a6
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

-- People paste the whole link, a chat message around it, or the code in any case and grouping.
create or replace function private.find_invitation(pasted text) returns private.invitations
language plpgsql set search_path = '' as $$
declare
  runs constant text[] := array(
    select regexp_replace(run[1], '[^0-9a-f]', '', 'g')
    from regexp_matches(lower(left(pasted, 4096)), '((?:[0-9a-f][\s\u00a0\u200b\u2010-\u2015-]*){32,})', 'g') run);
  -- Words beside the code may end or start with letters that are hex digits too.
  hashes constant bytea[] := array(
    select private.hash_secret(substr(run, start, 32))
    from unnest(runs) run, generate_series(1, least(length(run) - 31, 16)) start limit 64);
begin
  perform private.check_argument('code', pasted is not null);
  return (select i from private.invitations i where code_hash = any (hashes) and expires_at > private.now() limit 1);
end $$;

create or replace function private.require_redeemable(invitation private.invitations, me uuid) returns void
language plpgsql set search_path = '' as $$
begin
  if invitation.id is null or invitation.redeemed_by is not null then perform private.fail('not_found'); end if;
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
    perform private.fail('too_many');
  end if;
  insert into private.pairs (person_a, person_b, match_code, created_at)
  values (least(me, inviter), greatest(me, inviter), to_char(floor(private.random_fraction() * 1e6), 'FM000000'), private.now())
  returning * into pair;
  perform private.log_pair_event(pair.id, 'paired', me);
  return pair;
end $$;

create or replace function private.create_invitation(duration_s integer, direction text default 'both') returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.caller();
  code constant text := private.random_hex(32);
  invitation private.invitations;
begin
  perform private.check_terms(duration_s, direction), private.check_argument('direction', direction <> 'theirs');
  perform private.lock_caller(me);
  if (select count(*) from private.open_invitations_of(me)) >= 10 then perform private.fail('too_many'); end if;
  insert into private.invitations (inviter_id, code_hash, duration_s, direction, expires_at)
  values (me, private.hash_secret(code), duration_s, direction, private.now() + interval '24 hours')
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

create or replace function private.preview_invitation(code text) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.caller();
  invitation constant private.invitations := private.find_invitation(code);
  inviter_name constant text := (select display_name from private.profiles where id = invitation.inviter_id);
begin
  perform private.require_redeemable(invitation, me);
  -- The inviter's account may have gone since the invitation was read.
  if inviter_name is null then perform private.fail('not_found'); end if;
  return jsonb_strip_nulls(jsonb_build_object(
    'inviter_name', inviter_name,
    'duration_s', invitation.duration_s,
    'direction', private.invited_direction(invitation),
    'pair_id', (private.active_pair_of(me, invitation.inviter_id)).id));
end $$;
call private.expose('private.preview_invitation');

create or replace function private.redeem_invitation(code text, precision_level text) returns jsonb
language plpgsql security definer set search_path = '' as $$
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
  if invitation.redeemed_by = me then return invitation.redeem_result; end if;
  perform private.require_redeemable(invitation, me);
  pair := private.pair_up(me, invitation.inviter_id);
  result := jsonb_build_object('pair_id', pair.id, 'proposal_id', private.make_proposal(
    pair.id, me, invitation.duration_s,
    private.located_ids(pair, me, private.invited_direction(invitation)), precision_level));
  update private.invitations set redeemed_by = me, redeem_result = result where id = invitation.id;
  return result;
end $$;
call private.expose('private.redeem_invitation');

-- schemas/60-overview.sql f8b5b56753db
create or replace function private.proposal_json(proposal private.proposals, me uuid) returns jsonb
language plpgsql set search_path = '' as $$
begin
  if proposal.id is null then return null; end if;
  return jsonb_build_object(
    'id', proposal.id,
    'by_me', proposal.maker_id = me,
    'duration_s', proposal.duration_s,
    'direction', private.direction_for(me, proposal.located_ids),
    'maker_precision', proposal.maker_precision,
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
    'warn_at', private.warn_at(share),
    'direction', private.direction_for(me, private.located_in(share.id)),
    'my_precision', mine.precision_level,
    'partner_precision', theirs.precision_level,
    'paused_by_me', mine.paused,
    'paused_by_partner', theirs.paused,
    'partner_is_looking', private.who_looks_at(share.id, me) is not null,
    'meeting_point', (
      select jsonb_build_object('lat', lat, 'lon', lon, 'note', note, 'set_by_me', set_by = me)
      from private.meeting_points where share_id = share.id and live));
end $$;

create or replace function private.pair_json(pair private.pairs, me uuid) returns jsonb
language plpgsql set search_path = '' as $$
declare
  partner constant uuid := private.partner_in(pair, me);
begin
  return jsonb_build_object(
    'id', pair.id,
    'active', pair.ended_at is null,
    'partner', jsonb_build_object(
      'id', partner, 'display_name', (select display_name from private.profiles where id = partner)),
    'match_code', pair.match_code,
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
    'pairs', array(select private.pair_json(pair, me) from private.pairs_of(me) pair order by pair.created_at, pair.id),
    'invitations', array(
      select jsonb_build_object('id', id, 'expires_at', expires_at, 'duration_s', duration_s, 'direction', direction)
      from private.open_invitations_of(me) order by expires_at),
    'reminders', private.reminders_json(me));
  -- An account deleted meanwhile would read as a new one, without a name.
  perform private.signed_in_caller();
  return overview;
end $$;
call private.expose('private.get_overview');

-- schemas/71-leaving.sql fbd563dd5551
create or replace function private.stop_everything() returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.caller();
begin
  perform private.lock_caller_and_pairs(me);
  perform private.stop_pair(id, me) from private.pairs_of(me) where ended_at is null;
  delete from private.invitations where inviter_id = me;
  delete from auth.sessions where user_id = me and id <> private.sign_in_id();
  perform private.end_tracker(me);
  perform private.log_account_event(me, 'stopped_everything');
  return null;
end $$;
call private.expose('private.stop_everything');

create or replace function private.export_my_data() returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.signed_in_caller();
  overview jsonb;
begin
  perform private.lock_caller_and_pairs(me);
  perform private.log_account_event(me, 'exported');
  overview := private.get_overview();
  return jsonb_build_object(
    'exported_at', private.now(),
    'account', (select jsonb_build_object('id', id, 'email', email, 'created_at', created_at) from auth.users where id = me),
    'profile', overview -> 'me',
    'sign_ins', private.sign_ins_json(me),
    'invitations', overview -> 'invitations',
    'account_events', array(select private.event_json(e) from private.events e where account_id = me order by id),
    'pairs', array(
      -- A meeting point is often where somebody stands.
      select (pair #- '{share,meeting_point}') || jsonb_build_object('events', array(
        select private.event_json(e) from private.events e where pair_id = (pair ->> 'id')::uuid order by id))
      from jsonb_array_elements(overview -> 'pairs') pair));
end $$;
call private.expose('private.export_my_data');

-- A trigger, so that an account removed by the server's operator ends its shares too.
create or replace function private.on_profile_deleted() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  perform private.lock_all('person', array[old.id]);
  perform private.lock_pairs(array(select id from private.pairs_of(old.id)));
  perform private.end_pair(pair, old.id) from private.pairs_of(old.id) pair;
  -- A log that nobody can read any more goes too.
  delete from private.pairs pair
  where old.id in (person_a, person_b)
    and not exists (select from private.profiles where id = private.partner_in(pair, old.id));
  return old;
end $$;

create or replace trigger end_pairs before delete on private.profiles
for each row execute function private.on_profile_deleted();

-- Auth keeps these without a foreign key, and its audit log holds the address.
create or replace function private.erase_auth_traces(person uuid) returns void
language plpgsql set search_path = '' as $$
begin
  delete from auth.refresh_tokens where user_id::text = person::text;
  delete from auth.flow_state where user_id = person;
  delete from auth.audit_log_entries where strpos(payload::text, person::text) > 0;
exception when insufficient_privilege then
  raise warning 'the Auth audit log of a deleted account could not be erased';
end $$;

create or replace function private.delete_account() returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.signed_in_caller();
begin
  perform private.require_recent_sign_in();
  perform private.lock_caller(me);
  -- Ended pairs too: left to the trigger, they would be taken out of order.
  perform private.lock_pairs(array(select id from private.pairs_of(me)));
  -- Sign-ins first, which is the order in which a sign-out reaches the same rows.
  delete from auth.sessions where user_id = me;
  delete from private.profiles where id = me;
  perform private.erase_auth_traces(me);
  delete from auth.users where id = me;
  return null;
end $$;
call private.expose('private.delete_account');

-- schemas/99-privileges.sql 4aaf198b6276
-- PostgreSQL lets everyone run a new function, so every migration ends with this.
revoke all on all routines in schema private from public;
