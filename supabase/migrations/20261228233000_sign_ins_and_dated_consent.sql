-- Functions that are gone, or whose arguments or result change. `private.expose` sees to those of the API.
drop routine
  private.expose, private.hold_sign_in, private.log_account_event, private.stop_pair, private.log_yes,
  private.make_proposal, private.accept_proposal, private.oldest_readable_fix, private.store_fix, private.publish,
  private.erase_auth_traces;

-- No sign-in may start or end between the copy below and the new triggers.
-- In a block, because the Supabase CLI runs a migration as one transaction but without `begin`.
do $$ begin lock table auth.sessions in share row exclusive mode; end $$;

create table private.sign_ins (
  id uuid primary key,
  person_id uuid not null references auth.users on delete cascade,
  is_sender boolean not null default false,
  password_checked_at timestamptz,
  unused_event_id bigint
);
create index sign_ins_by_person on private.sign_ins (person_id);
create unique index sign_ins_one_sender on private.sign_ins (person_id) where is_sender;
alter table private.sign_ins enable row level security;

create table private.forgotten_pairs (
  person_id uuid not null references private.profiles on delete cascade,
  pair_id uuid not null references private.pairs on delete cascade,
  at timestamptz not null,
  primary key (person_id, pair_id)
);
create index forgotten_pairs_by_pair on private.forgotten_pairs (pair_id);
alter table private.forgotten_pairs enable row level security;

create table private.blocks (
  person_id uuid not null references private.profiles on delete cascade,
  blocked_id uuid not null references private.profiles on delete cascade,
  primary key (person_id, blocked_id)
);
create index blocks_by_blocked on private.blocks (blocked_id);
alter table private.blocks enable row level security;

create table private.last_nos (
  person_id uuid not null,
  subject_id uuid not null,
  refused text not null check (refused in ('sharing', 'terms', 'exact')),
  received_at timestamptz not null,
  primary key (person_id, subject_id, refused)
);
alter table private.last_nos enable row level security;

insert into private.sign_ins (id, person_id, is_sender)
select s.id, s.user_id, s.id is not distinct from p.sender_sign_in_id
from auth.sessions s left join private.profiles p on p.id = s.user_id;
alter table private.profiles drop sender_sign_in_id;

delete from private.trackers where sign_in_id not in (select id from private.sign_ins);
alter table private.trackers
  add foreign key (sign_in_id) references private.sign_ins on delete cascade,
  add id uuid not null default gen_random_uuid(),
  add linked_at timestamptz,
  add last_outcome text,
  add last_alarm_at timestamptz,
  add lead_s double precision not null default 0,
  add trial_lead_s double precision,
  add trial_at timestamptz;

delete from private.push_subscriptions where sign_in_id not in (select id from private.sign_ins);
alter table private.push_subscriptions add foreign key (sign_in_id) references private.sign_ins on delete cascade;

-- Nothing says what sent a stored position. It is put down to the sender's tracker if that was ever used,
-- so that it ends with either of the two.
alter table private.positions add source_id uuid;
update private.positions p set source_id = coalesce(t.id, s.id)
from private.sign_ins s
left join private.trackers t on t.sign_in_id = s.id and t.last_used_at is not null and t.expires_at > private.now()
where s.person_id = p.person_id and s.is_sender;
delete from private.positions where source_id is null;
alter table private.positions alter source_id set not null;

alter table private.pairs add has_shared boolean not null default false, add last_name_a text, add last_name_b text;
update private.pairs set has_shared = true where id in (select pair_id from private.events where kind = 'accepted');
update private.pairs
set last_name_a = (select display_name from private.profiles where id = person_a),
  last_name_b = (select display_name from private.profiles where id = person_b)
where ended_at is not null;

alter table private.proposals
  add agreed_at timestamptz, add exact_at timestamptz, add invitation_hash bytea, add share_id uuid, add unmet_at timestamptz;
update private.proposals p set invitation_hash = i.code_hash
from private.invitations i where i.redeem_result ->> 'proposal_id' = p.id::text;
update private.proposals p set share_id = s.id
from private.shares s
where s.pair_id = p.pair_id and p.outcome = 'accepted' and p.created_at >= (
  select coalesce(max(created_at), '-infinity') from private.proposals
  where pair_id = s.pair_id and created_at <= s.started_at);

alter table private.shares add duration_s integer;
update private.shares s set duration_s = coalesce(
  (select (detail ->> 'duration_s')::integer from private.events
   where pair_id = s.pair_id and kind = 'accepted' order by id desc limit 1),
  least(extract(epoch from ends_at - started_at), 30 * 86400))
where true;
alter table private.shares alter duration_s set not null;

alter table private.share_sides rename approximate_stored_at to area_taken_at;
alter table private.share_sides add agreed_at timestamptz, add unpaused_at timestamptz, add exact_at timestamptz;

-- A look that still runs was last opened a minute before its end. One that a pause has cut short is over.
alter table private.looks add touched_at timestamptz, add is_closed boolean not null default false;
update private.looks l set touched_at = e.until - interval '60 seconds'
from private.events e where e.id = l.event_id and e.until > private.now();

-- schemas/00-foundation.sql c3049bdd83a0
-- Everything lives in a schema that no client can use. Only `private.expose` opens a way in.
create schema if not exists private;

-- Gives a private function its public name. The wrapper runs as the caller, and its `return`
-- body is bound now, so the caller needs no access to the private schema.
-- A function that gains an argument is a new function to PostgreSQL. The shorter one is dropped here,
-- because PostgREST could not choose between the two.
create or replace procedure private.expose(target text, caller name default 'authenticated')
language plpgsql set search_path = '' as $$
declare
  fn pg_catalog.pg_proc;
  former text;
  signature text;
begin
  select * into strict fn from pg_catalog.pg_proc
  where pronamespace = 'private'::regnamespace and 'private.' || proname = target order by pronargs desc limit 1;
  for former in
    select format('%I(%s)', proname, pg_get_function_identity_arguments(oid)) from pg_catalog.pg_proc
    where pronamespace = fn.pronamespace and proname = fn.proname and oid <> fn.oid
  loop
    execute format('drop function if exists public.%s, private.%s', former, former);
  end loop;
  signature := format('%I(%s)', fn.proname, pg_get_function_identity_arguments(fn.oid));
  execute format(
    'create or replace function public.%I(%s) returns jsonb language sql set search_path = %L return %s(%s)',
    fn.proname, pg_get_function_arguments(fn.oid), '', target,
    (select string_agg(quote_ident(name), ', ') from unnest(fn.proargnames) name));
  execute format('revoke all on function public.%s from public, anon, authenticated, service_role', signature);
  execute format('grant execute on function public.%s, private.%s to %I', signature, signature, caller);
end $$;

-- The only clock. It is not the transaction's start, which may lie before a wait for a lock.
create or replace function private.now() returns timestamptz
language plpgsql set search_path = '' as $$
begin
  return clock_timestamp();
end $$;

-- PostgREST turns SQLSTATE PT<status> into that HTTP status.
create or replace function private.fail(key text, argument text default '') returns void
language plpgsql set search_path = '' as $$
begin
  raise exception using message = key, hint = argument, errcode = 'PT' || case key
    when 'invalid_argument' then 400
    when 'signed_out' then 401
    when 'not_found' then 404
    when 'overtaken' then 409
    when 'too_many' then 429
    else 403
  end;
end $$;

-- schemas/10-tables.sql cc73d7030c5e
-- Its changes are at the top of this migration.

-- schemas/11-device-tables.sql 5be6548b4c02
-- Its changes are at the top of this migration.

-- schemas/12-notice-tables.sql 76c2779462dc
-- Its changes are at the top of this migration.

-- schemas/20-caller.sql c82f21a4056f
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

-- schemas/21-locks.sql b2cc546a26c1
-- Every write locks in one order, so that none can deadlock: people, pairs, rows of `auth.sessions`, and last
-- a person's sign-ins. Several locks of one kind are taken in the order of their keys.
-- The locks are advisory because a row lock would make each publish wait for the disk.
create or replace function private.lock_all(kind text, ids uuid[]) returns void
language plpgsql set search_path = '' as $$
declare
  key integer;
begin
  for key in select distinct hashtext(id::text) from unnest(ids) id order by 1 loop
    perform pg_advisory_xact_lock(hashtext(kind), key);
  end loop;
end $$;

create or replace function private.try_lock(kind text, id uuid) returns boolean
language plpgsql set search_path = '' as $$
begin
  return pg_try_advisory_xact_lock(hashtext(kind), hashtext(id::text));
end $$;

-- Guards what belongs to a person: invitations, blocks, the sender role and the set of pairs.
create or replace function private.lock_caller(me uuid, other_person uuid default null) returns void
language plpgsql set search_path = '' as $$
begin
  perform private.lock_all('person', array_remove(array[me, other_person], null));
  -- The sign-in may have been ended while this call waited.
  perform private.signed_in_caller();
end $$;

-- Guards all that hangs from a person's sign-ins. It is the only lock that a sign-out through Auth takes.
create or replace function private.lock_sign_ins(person uuid) returns void
language plpgsql set search_path = '' as $$
begin
  perform private.lock_all('sign_ins', array[person]);
end $$;

-- For calls that attach something to the calling sign-in, which must not end meanwhile.
create or replace function private.hold_sign_in(me uuid) returns void
language plpgsql set search_path = '' as $$
begin
  perform private.lock_sign_ins(me);
  perform private.signed_in_caller();
  -- The row is missing if `private.on_sign_in` failed.
  insert into private.sign_ins (id, person_id) values (private.sign_in_id(), me) on conflict do nothing;
end $$;

create or replace function private.lock_pairs(pair_ids uuid[]) returns void
language plpgsql set search_path = '' as $$
begin
  perform private.lock_all('pair', pair_ids);
  perform private.settle(id) from unnest(pair_ids) id;
end $$;

-- For calls that narrow one pair. Returns the pair as it is once locked.
create or replace function private.lock_own_pair(me uuid, pair_id uuid) returns private.pairs
language plpgsql set search_path = '' as $$
begin
  perform private.own_pair(me, pair_id);
  perform private.lock_pairs(array[pair_id]);
  return private.own_pair(me, pair_id);
end $$;

-- For calls that touch the sender role, which depends on all of a person's pairs.
create or replace function private.lock_caller_and_pairs(me uuid, other_person uuid default null) returns void
language plpgsql set search_path = '' as $$
begin
  perform private.lock_caller(me, other_person);
  perform private.lock_pairs(array(select id from private.pairs_of(me) where ended_at is null));
end $$;

-- schemas/22-log.sql 5f3388fcadca
-- A ping carries no state: Realtime checks permission only at the join, and keeps messages for days.
create or replace function private.ping(person uuid, event text default 'changed', payload jsonb default '{}')
returns void language plpgsql set search_path = '' as $$
begin
  perform realtime.send(payload, event, 'user:' || person, true);
end $$;

create or replace function private.ping_pair(pair_id uuid) returns void
language plpgsql set search_path = '' as $$
begin
  perform private.ping(person_a), private.ping(person_b) from private.pairs where id = pair_id;
end $$;

create or replace function private.log_pair_event(
  pair_id uuid, kind text, actor_id uuid, detail jsonb default '{}',
  at timestamptz default null, until timestamptz default null
) returns bigint language plpgsql set search_path = '' as $$
declare
  event_id bigint;
begin
  insert into private.events (pair_id, kind, actor_id, detail, at, until)
  values (pair_id, kind, actor_id, detail, coalesce(at, private.now()), until)
  returning id into event_id;
  perform private.ping_pair(pair_id);
  return event_id;
end $$;

create or replace function private.log_account_event(person uuid, kind text, detail jsonb default '{}')
returns bigint language plpgsql set search_path = '' as $$
declare
  event_id bigint;
begin
  insert into private.events (account_id, kind, actor_id, detail, at)
  values (person, kind, person, detail, private.now())
  returning id into event_id;
  perform private.ping(person);
  return event_id;
end $$;

-- Only a look's `until` may change, and a line goes only with the pair or account it belongs to.
create or replace function private.keep_log_append_only() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  if tg_op = 'UPDATE' and old.kind = 'looked' and to_jsonb(new) - 'until' = to_jsonb(old) - 'until' then
    return new;
  end if;
  if tg_op = 'DELETE'
    and not exists (select from private.pairs where id = old.pair_id)
    and not exists (select from auth.users where id = old.account_id)
  then
    return old;
  end if;
  raise exception 'the log is append-only';
end $$;

create or replace trigger append_only before update or delete on private.events
for each row execute function private.keep_log_append_only();
create or replace trigger never_truncated before truncate on private.events
execute function private.keep_log_append_only();

-- An open look is stored with the time at which it would run out. It is shown up to its last renewal.
create or replace function private.event_json(event private.events) returns jsonb
language plpgsql set search_path = '' as $$
declare
  renewed_at timestamptz;
begin
  if event.until > private.now() then
    select l.touched_at into renewed_at from private.shares s join private.looks l on l.share_id = s.id
    where s.pair_id = event.pair_id and l.event_id = event.id and private.is_open(l);
  end if;
  return to_jsonb(event) - 'pair_id' - 'account_id'
    || jsonb_build_object('until', coalesce(renewed_at, event.until), 'ongoing', renewed_at is not null);
end $$;

create or replace function private.list_events(
  pair_id uuid default null, before_id bigint default null, max_count integer default 50
) returns jsonb language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.caller();
  below constant bigint := coalesce(before_id, 9223372036854775807);
  page_size constant integer := least(max_count, 200);
begin
  perform private.check_argument('max_count', max_count >= 1);
  if pair_id is null then
    return to_jsonb(array(
      select private.event_json(e) from private.events e
      where e.account_id = me and e.id < below order by e.id desc limit page_size));
  end if;
  perform private.lock_own_pair(me, pair_id);
  return to_jsonb(array(
    select private.event_json(e) from private.events e
    where e.pair_id = list_events.pair_id and e.id < below order by e.id desc limit page_size));
end $$;
call private.expose('private.list_events');

-- schemas/30-share-state.sql 9b8974664904
-- The one definition of "live": accepted, unexpired by the server's clock, and paused by neither.
create or replace function private.is_live(share private.shares) returns boolean
language plpgsql set search_path = '' as $$
begin
  return coalesce(share.ends_at > private.now(), false)
    and not exists (select from private.share_sides where share_id = share.id and paused);
end $$;

-- These three return a row of nulls when there is none.
create or replace function private.share_of(pair uuid) returns private.shares
language plpgsql set search_path = '' as $$
begin
  return (select s from private.shares s where s.pair_id = pair);
end $$;

create or replace function private.side_of(share uuid, person uuid) returns private.share_sides
language plpgsql set search_path = '' as $$
begin
  return (select s from private.share_sides s where s.share_id = share and s.person_id = person);
end $$;

create or replace function private.open_proposal_of(pair uuid) returns private.proposals
language plpgsql set search_path = '' as $$
begin
  return (select p from private.proposals p where p.pair_id = pair and p.outcome is null);
end $$;

-- Terms are stored as who is located, and told as a direction from the caller's side.
create or replace function private.located_ids(pair private.pairs, me uuid, direction text) returns uuid[]
language plpgsql set search_path = '' as $$
begin
  return case direction
    when 'both' then array[pair.person_a, pair.person_b]
    when 'mine' then array[me]
    else array[private.partner_in(pair, me)]
  end;
end $$;

create or replace function private.direction_for(me uuid, located_ids uuid[]) returns text
language plpgsql set search_path = '' as $$
begin
  return case when cardinality(located_ids) = 2 then 'both' when me = any (located_ids) then 'mine' else 'theirs' end;
end $$;

create or replace function private.located_in(share uuid) returns uuid[]
language plpgsql set search_path = '' as $$
begin
  return array(
    select person_id from private.share_sides where share_id = share and precision_level is not null order by 1);
end $$;

-- Null means "not located". A position never outlives the precision it was stored at.
create or replace function private.change_precision(share uuid, person uuid, new_level text) returns boolean
language plpgsql set search_path = '' as $$
declare
  old_level constant text := (private.side_of(share, person)).precision_level;
begin
  if new_level is not distinct from old_level then return false; end if;
  update private.share_sides
  set precision_level = new_level,
    fixes_from = case when old_level is null or new_level = 'exact' then private.now() else fixes_from end
  where share_id = share and person_id = person;
  if new_level is null then
    perform private.hide(share, person, private.now());
  else
    delete from private.positions where share_id = share and person_id = person;
  end if;
  return true;
end $$;

-- A renewal cannot stand alone if it would become a request to see without being seen, or lift its maker's pause.
create or replace function private.needs_its_share(proposal private.proposals, share uuid) returns boolean
language plpgsql set search_path = '' as $$
begin
  return proposal.maker_id <> all (proposal.located_ids) or (private.side_of(share, proposal.maker_id)).paused;
end $$;

-- schemas/31-expiry.sql b0c8ab4573aa
-- Records what time alone has ended, dated when it happened. The caller holds the pair's lock.
create or replace function private.settle(pair uuid) returns void
language plpgsql set search_path = '' as $$
declare
  moment constant timestamptz := private.now();
  share constant private.shares := private.share_of(pair);
  proposal private.proposals := private.open_proposal_of(pair);
begin
  if proposal.expires_at <= least(moment, share.ends_at) then
    perform private.close_proposal(proposal, 'lapsed', null, proposal.expires_at);
    proposal := null;
  end if;
  if share.ends_at <= moment then
    if private.needs_its_share(proposal, share.id) then proposal.expires_at := share.ends_at; end if;
    perform private.log_pair_event(pair, 'expired', null, private.end_share(share, share.ends_at), share.ends_at);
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
    or exists (select from private.proposals where pair_id = pair and outcome is null and expires_at <= moment);
end $$;

-- schemas/32-sender.sql fe138981bd70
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

-- schemas/33-order-of-taps.sql 8ad77cf517e1
-- Requests can arrive in another order than they were tapped, so a yes or a no may carry `tapped_at`.
-- A device dates a no as late as it can have been and a yes as early, so that doubt favours the no.

-- When a yes counts as given. One without a date counts from its arrival.
create or replace function private.given_at(tapped_at timestamptz) returns timestamptz
language plpgsql set search_path = '' as $$
begin
  return least(tapped_at, private.now());
end $$;

-- Whether a yes was certainly given after a no, which must then leave it alone.
-- A yes in the future was dated before the server's clock was set back, and proves nothing.
create or replace function private.came_after(yes_at timestamptz, no_at timestamptz) returns boolean
language plpgsql set search_path = '' as $$
begin
  return coalesce(yes_at > no_at and yes_at <= private.now(), false);
end $$;

-- Every no calls this, also one that finds nothing to end: its yes may still be on the way.
-- `what` is 'sharing' for any yes, 'terms' for a yes to a proposal or invitation, or 'exact'.
create or replace function private.remember_no(me uuid, subject uuid, what text) returns void
language plpgsql set search_path = '' as $$
begin
  insert into private.last_nos (person_id, subject_id, refused, received_at)
  select id, subject, what, date_trunc('milliseconds', private.now()) from private.profiles where id = me
  on conflict (person_id, subject_id, refused) do update set received_at = excluded.received_at;
end $$;

-- Every yes calls this, with the partner or invitation that it is about and with what it agrees to.
create or replace function private.refuse_if_overtaken(
  me uuid, tapped_at timestamptz, subjects uuid[] default '{}', agrees_to text[] default '{}'
) returns void language plpgsql set search_path = '' as $$
begin
  if exists (
    select from private.last_nos
    where person_id = me and subject_id = any (subjects || me) and (refused = 'sharing' or refused = any (agrees_to))
      and received_at > tapped_at and received_at <= private.now()
  ) then
    perform private.fail('overtaken');
  end if;
end $$;

-- schemas/41-proposals.sql dbb08754d900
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
    jsonb_build_object('duration_s', proposal.duration_s, 'located_ids', proposal.located_ids, 'precision', actor_precision)
    || jsonb_strip_nulls(jsonb_build_object(
      'invited', nullif(proposal.invitation_hash is not null, false), 'renewal', nullif(is_renewal, false))));
end $$;

-- The first yes.
create or replace function private.make_proposal(
  pair uuid, me uuid, duration_s integer, located_ids uuid[], precision_level text,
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
    pair_id, maker_id, duration_s, located_ids, maker_precision, invitation_hash, agreed_at, exact_at, created_at, expires_at)
  values (
    pair, me, duration_s, located_ids, my_precision, invitation_hash,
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
  proposal private.proposals, me uuid, precision_level text, tapped_at timestamptz default null
) returns void language plpgsql set search_path = '' as $$
declare
  my_precision constant text := private.precision_for(me, proposal.located_ids, precision_level);
  moment constant timestamptz := private.now();
  is_renewal constant boolean := (private.share_of(proposal.pair_id)).id is not null;
  share uuid;
begin
  if proposal.maker_id = me then perform private.fail('own_proposal'); end if;
  if my_precision is not null then perform private.require_sender(me); end if;
  insert into private.shares (pair_id, started_at, ends_at, duration_s)
  values (proposal.pair_id, moment, moment + make_interval(secs => proposal.duration_s), proposal.duration_s)
  on conflict (pair_id) do update set ends_at = excluded.ends_at, duration_s = excluded.duration_s
  returning id into share;
  update private.proposals set outcome = 'accepted', share_id = share where id = proposal.id;
  update private.pairs set has_shared = true where id = proposal.pair_id and not has_shared;
  perform private.join_share(share, me, my_precision, private.given_at(tapped_at), private.given_at(tapped_at));
  perform private.join_share(share, proposal.maker_id, proposal.maker_precision, proposal.agreed_at, proposal.exact_at);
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
  pair_id uuid, duration_s integer, precision_level text, direction text default 'both', tapped_at timestamptz default null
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
    perform private.accept_proposal(standing, me, precision_level, tapped_at);
    return jsonb_build_object('proposal_id', standing.id, 'accepted', true);
  end if;
  -- Nobody may ask to see without being seen, except to renew what was offered to them.
  perform private.check_argument('direction',
    direction <> 'theirs' or private.located_in((private.share_of(pair.id)).id) = located);
  return jsonb_build_object(
    'proposal_id', private.make_proposal(pair.id, me, duration_s, located, precision_level, tapped_at), 'accepted', false);
end $$;
call private.expose('private.propose_share');

create or replace function private.accept_share(proposal_id uuid, precision_level text, tapped_at timestamptz default null)
returns jsonb language plpgsql security definer set search_path = '' as $$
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
  perform private.accept_proposal(proposal, me, precision_level, tapped_at);
  return null;
end $$;
call private.expose('private.accept_share');

-- schemas/42-invitations.sql ee906927d151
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

create or replace function private.create_invitation(duration_s integer, direction text default 'both') returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.caller();
  code constant text := private.random_hex(32);
  invitation private.invitations;
begin
  perform private.check_terms(duration_s, direction), private.check_argument('direction', direction <> 'theirs');
  perform private.lock_caller(me);
  if (select count(*) from private.open_invitations_of(me)) >= 10 then perform private.fail('too_many', 'invitations'); end if;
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
    'direction', private.invited_direction(invitation),
    'used', nullif(used_in.id is not null, false),
    'pair_id', coalesce(used_in.id, (private.active_pair_of(me, invitation.inviter_id)).id)));
end $$;
call private.expose('private.preview_invitation');

create or replace function private.redeem_invitation(code text, precision_level text, tapped_at timestamptz default null)
returns jsonb language plpgsql security definer set search_path = '' as $$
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
    pair.id, me, invitation.duration_s,
    private.located_ids(pair, me, private.invited_direction(invitation)), precision_level, tapped_at, invitation.code_hash));
  update private.invitations set redeemed_by = me, redeem_result = result where id = invitation.id;
  return result;
end $$;
call private.expose('private.redeem_invitation');

-- schemas/43-saying-no.sql 0fc082912e4d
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
    perform private.log_pair_event(pair, 'stopped', actor, private.end_share(share, private.now()));
  end if;
end $$;

-- Returns the detail for the log line: how long the share lasted and how often each looked.
create or replace function private.end_share(share private.shares, ended_at timestamptz) returns jsonb
language plpgsql set search_path = '' as $$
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
  delete from private.shares where id = share.id;
  return jsonb_build_object('receipt', jsonb_build_object(
    'lasted_s', greatest(0, round(extract(epoch from ended_at - share.started_at))), 'looks', look_counts));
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

create or replace function private.pause_share(pair_id uuid, tapped_at timestamptz default null) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.caller();
  pair constant private.pairs := private.lock_own_pair(me, pair_id);
  share constant private.shares := private.share_of(pair.id);
begin
  perform private.remember_no(me, private.partner_in(pair, me), 'sharing');
  perform private.withdraw_own_proposal(pair.id, me, tapped_at);
  update private.share_sides set paused = true
  where share_id = share.id and person_id = me and not paused and not private.came_after(unpaused_at, tapped_at);
  if found then
    perform private.hide(share.id, person, private.now()) from unnest(array[pair.person_a, pair.person_b]) person;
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

-- schemas/44-share-controls.sql e7f4f48afc06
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
  set paused = false, agreed_at = private.given_at(tapped_at), unpaused_at = private.given_at(tapped_at)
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
  if not is_yes then perform private.remember_no(me, partner, 'exact'); end if;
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

-- schemas/45-parting.sql cc8397afd01a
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
    pair.id, 'unpaired', actor, private.end_share(private.share_of(pair.id), private.now()));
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

-- schemas/50-positions.sql 7b474af2efa1
-- A position's whole way through the database.
-- In: publish_position, publish, store_fix. Out: open_look, read_position, close_look.
-- It is erased when its source ends (below), and by every no (43-saying-no.sql).

-- Takes the fix's age and not its time, so that a wrong clock on the phone does no harm.
-- `pair_ids` lets a device send only to those for whom a yes was given on it.
create or replace function private.publish_position(
  lat double precision, lon double precision,
  accuracy_m double precision default null, age_ms double precision default 0, pair_ids uuid[] default null
) returns jsonb language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.caller();
  fix private.positions;
begin
  perform private.check_argument('age_ms', age_ms >= 0 and age_ms < 'infinity');
  -- The cap only keeps the subtraction in range: such a fix is far too old to be stored.
  fix := private.new_fix(me, private.sign_in_id(), lat, lon, accuracy_m,
    private.now() - make_interval(secs => round(least(age_ms, 1e12)) / 1000));
  return private.publish(fix, private.sign_in_id(), private.lock_for_publishing(me, pair_ids), fix.taken_at) - 'is_current';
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
  return jsonb_build_object('until', look_ends);
end $$;
call private.expose('private.open_look');

create or replace function private.read_position(pair_id uuid) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.caller();
  -- Under the lock, consent, look and position are all of one moment.
  side constant private.share_sides := private.visible_side(private.lock_own_pair(me, pair_id), me);
begin
  if not exists (
    select from private.looks l
    where share_id = side.share_id and viewer_id = me and private.is_open(l)
      and opened_in is distinct from pg_current_xact_id_if_assigned()
  ) then
    perform private.fail('look_required');
  end if;
  return jsonb_build_object('server_time', private.now(), 'area_due_at', private.area_due_at(side), 'position', (
    select jsonb_build_object(
      'lat', lat, 'lon', lon, 'accuracy_m', accuracy_m, 'precision', side.precision_level, 'taken_at', taken_at)
    from private.position_of(side) where share_id is not null));
end $$;
call private.expose('private.read_position');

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
  if side.precision_level is null or not private.is_live(share) then perform private.fail('not_shared'); end if;
  return side;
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

-- schemas/51-approximate.sql aa29801a6c3e
-- Approximate positions: a secret shift, then a public grid of 2 km cells. The shift hides where in
-- its cell a person is, even at a border; the grid leaves no noise to average away.
-- Angles are degrees, on a sphere of the Earth's mean radius.
create or replace function private.metres_per_degree() returns double precision
language plpgsql immutable set search_path = '' as $$
begin
  return radians(6371008.8);
end $$;

-- Moves as a vector and not by adding degrees, which fails at the poles.
create or replace function private.shift(
  inout lat double precision, inout lon double precision, north_m double precision, east_m double precision
) language plpgsql immutable set search_path = '' as $$
declare
  north constant double precision := radians(north_m / private.metres_per_degree());
  east constant double precision := radians(east_m / private.metres_per_degree());
  outward constant double precision := cosd(lat) - north * sind(lat);
  x constant double precision := outward * cosd(lon) - east * sind(lon);
  y constant double precision := outward * sind(lon) + east * cosd(lon);
begin
  lat := atan2d(sind(lat) + north * cosd(lat), sqrt(x * x + y * y));
  lon := atan2d(y, x);
end $$;

-- Each row has a whole number of columns, so the grid closes at 180°. Each pole is the centre of
-- one cell: the shift turns with every step there, and would flicker between cells that met at it.
create or replace function private.cell_centre(inout lat double precision, inout lon double precision)
language plpgsql immutable set search_path = '' as $$
declare
  cells_per_degree constant double precision := private.metres_per_degree() / 2000;
  row_count constant integer := round(180 * cells_per_degree);
  column_count integer;
begin
  lat := round((lat + 90) / 180 * row_count) * 180 / row_count - 90;
  column_count := greatest(1, ceil(360 * cells_per_degree * cosd(lat)));
  lon := (floor((lon + 180) / 360 * column_count)::integer % column_count + 0.5) * 360 / column_count - 180;
end $$;

-- A cell is kept until the point is 1.5 km from its centre on an axis, so a border does not flicker.
create or replace function private.stays_in_cell(cell private.positions, lat double precision, lon double precision)
returns boolean language plpgsql immutable set search_path = '' as $$
declare
  along constant double precision := cosd(lat) * cosd(lon - cell.lon);
  east constant double precision := cosd(lat) * sind(lon - cell.lon);
  north constant double precision := sind(lat) * cosd(cell.lat) - along * sind(cell.lat);
  same_hemisphere constant boolean := sind(lat) * sind(cell.lat) + along * cosd(cell.lat) > 0;
begin
  return same_hemisphere and degrees(greatest(abs(north), abs(east))) * private.metres_per_degree() < 1500;
end $$;

create or replace function private.approximate(fix private.positions, stored private.positions)
returns private.positions language plpgsql set search_path = '' as $$
declare
  -- The shift (500 m) and the margin (1500 m) on both axes, rounded up for the Earth's flattening.
  farthest_from_centre_m constant integer := 2850;
begin
  -- Rounded first: PostgreSQL raises an error when a product of tiny numbers underflows.
  select shifted.lat, shifted.lon into fix.lat, fix.lon
  from private.profiles p,
    private.shift(round(fix.lat * 1e7) / 1e7, round(fix.lon * 1e7) / 1e7, p.offset_north_m, p.offset_east_m) shifted
  where p.id = fix.person_id;
  if private.stays_in_cell(stored, fix.lat, fix.lon) then
    fix.lat := stored.lat;
    fix.lon := stored.lon;
  else
    select centre.lat, centre.lon into fix.lat, fix.lon from private.cell_centre(fix.lat, fix.lon) centre;
  end if;
  fix.accuracy_m := ceil((farthest_from_centre_m + coalesce(fix.accuracy_m, 0)) / 1000) * 1000;
  fix.taken_at := date_trunc('minute', fix.taken_at);
  return fix;
end $$;

-- A fix taken from this moment on gives a new area. Null when any will do, also after the clock was set back.
create or replace function private.next_area_at(side private.share_sides) returns timestamptz
language plpgsql set search_path = '' as $$
begin
  return case when side.area_taken_at <= private.now() then side.area_taken_at + interval '5 minutes' end;
end $$;

-- When an area will show, for a side whose map is blank only because of the pace.
create or replace function private.area_due_at(side private.share_sides) returns timestamptz
language plpgsql set search_path = '' as $$
declare
  due_at constant timestamptz := private.next_area_at(side);
begin
  if side.precision_level = 'approximate' and due_at > private.now() then
    return case when (private.position_of(side)).share_id is null then due_at end;
  end if;
  return null;
end $$;

-- schemas/52-meeting-points.sql 80e02a4592b8
create or replace function private.lock_live_share(me uuid, pair_id uuid) returns private.shares
language plpgsql set search_path = '' as $$
declare
  share constant private.shares := private.share_of((private.lock_own_pair(me, pair_id)).id);
begin
  if not private.is_live(share) then perform private.fail('not_shared'); end if;
  return share;
end $$;

create or replace function private.set_meeting_point(
  pair_id uuid, lat double precision, lon double precision, note text default null, keep_note boolean default false
) returns jsonb language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.caller();
  clean_note constant text := private.clean_text('note', note, 80);
  share private.shares;
begin
  perform private.check_coordinates(lat, lon);
  share := private.lock_live_share(me, pair_id);
  insert into private.meeting_points as point (share_id, lat, lon, note, set_by) values (share.id, lat, lon, clean_note, me)
  on conflict (share_id) do update
  set lat = excluded.lat, lon = excluded.lon, note = case when keep_note then point.note else excluded.note end, set_by = me;
  perform private.ping_pair(pair_id);
  return null;
end $$;
call private.expose('private.set_meeting_point');

-- Leaves the point where it is, which may no longer be where the caller last saw it.
create or replace function private.set_meeting_note(pair_id uuid, note text) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.caller();
  clean_note constant text := private.clean_text('note', note, 80);
  share constant private.shares := private.lock_live_share(me, pair_id);
begin
  update private.meeting_points set note = clean_note where share_id = share.id;
  if not found then perform private.fail('not_found'); end if;
  perform private.ping_pair(pair_id);
  return null;
end $$;
call private.expose('private.set_meeting_note');

create or replace function private.clear_meeting_point(pair_id uuid) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  share constant private.shares := private.lock_live_share(private.caller(), pair_id);
begin
  delete from private.meeting_points where share_id = share.id;
  if found then perform private.ping_pair(pair_id); end if;
  return null;
end $$;
call private.expose('private.clear_meeting_point');

-- schemas/53-trackers.sql e39c1deca6f3
-- A tracker's key is never consent. It only stands in for the sign-in that made it.

create or replace function private.tracker_expiry() returns timestamptz
language plpgsql set search_path = '' as $$
begin
  return private.now() + interval '720 hours';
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
  expiry constant timestamptz := private.tracker_expiry();
begin
  perform private.require_recent_sign_in();
  perform private.lock_caller(me), private.hold_sign_in(me);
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
  expiry constant timestamptz := private.tracker_expiry();
begin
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

-- schemas/54-tracker-posts.sql 91e72c29260f
-- A tracker dates its fixes by its own clock. A post's lead is that date less the time of its arrival.
-- Delay only lowers a lead, so the highest that two posts agree on is how far the clock runs ahead.
-- A clock that runs behind cannot be told from a queue, and is not corrected.

-- Returns the tracker with what this post says about its clock.
create or replace function private.learn_clock(tracker private.trackers, lead_s double precision, moment timestamptz)
returns private.trackers language plpgsql set search_path = '' as $$
declare
  -- These apps round their times to the second.
  noise_s constant integer := 2;
  since_trial_s constant double precision := extract(epoch from moment - tracker.trial_at);
  -- False for the trial's own post sent again, and after a time that was a stray.
  follows_trial constant boolean := coalesce(since_trial_s + lead_s > tracker.trial_lead_s + 0.0005, false);
  has_higher_trial constant boolean := follows_trial and tracker.trial_lead_s > tracker.lead_s;
  trial_lead_s double precision;
begin
  if lead_s > tracker.lead_s + noise_s then
    if has_higher_trial then tracker.lead_s := least(lead_s, tracker.trial_lead_s); end if;
    if has_higher_trial and tracker.trial_lead_s > lead_s + noise_s then return tracker; end if;
    if lead_s > tracker.lead_s + noise_s then trial_lead_s := lead_s; end if;
  elsif has_higher_trial then
    -- This may be a delayed post from a clock that is ahead. Until one gets through, the doubt stays.
    return tracker;
  elsif greatest(lead_s, 0) < tracker.lead_s - noise_s and lead_s > -10 then
    -- The clock may have been put right. A queue looks the same for a while, so the lower lead must hold
    -- steady, and for long enough that no fix from before the latest yes can still be in that queue.
    if not follows_trial or abs(lead_s - tracker.trial_lead_s) > 5 then
      trial_lead_s := lead_s;
    elsif since_trial_s < 20 or exists (
      select from private.share_sides
      where person_id = tracker.person_id and fixes_from > moment - make_interval(secs => least(tracker.lead_s - lead_s, 300))
    ) then
      return tracker;
    else
      tracker.lead_s := greatest(lead_s, tracker.trial_lead_s, 0);
    end if;
  end if;
  tracker.trial_lead_s := trial_lead_s;
  tracker.trial_at := case when trial_lead_s is not null then moment end;
  return tracker;
end $$;

-- Publishes one post, dated by the server's clock. Returns the tracker with its `last_outcome` set.
create or replace function private.take_post(
  tracker private.trackers, pair_ids uuid[], moment timestamptz,
  lat double precision, lon double precision, accuracy_m double precision, taken_at_ms double precision
) returns private.trackers language plpgsql set search_path = '' as $$
declare
  -- The bounds only keep the arithmetic in range.
  lead_s constant double precision :=
    (round(least(greatest(taken_at_ms, 0), 1e13)) - extract(epoch from moment) * 1000) / 1000;
  fix private.positions;
  reply jsonb;
begin
  tracker.last_outcome := 'no_position';
  if taken_at_ms is null or lat = 0 and lon = 0 then return tracker; end if;
  fix := private.new_fix(tracker.person_id, tracker.id, lat, lon, accuracy_m, moment);
  tracker := private.learn_clock(tracker, lead_s, moment);
  tracker.last_outcome := 'clock_ahead';
  if lead_s > tracker.lead_s + 10 then return tracker; end if;
  fix.taken_at := moment + make_interval(secs => least(lead_s - tracker.lead_s, 0));
  -- Whether it was taken before the yes is judged by the highest lead that is still possible.
  reply := private.publish(fix, tracker.sign_in_id, pair_ids,
    least(fix.taken_at, moment + make_interval(secs => lead_s - tracker.trial_lead_s)));
  tracker.last_outcome := case
    when reply -> 'sharing' = 'false' then 'not_shared' when reply -> 'is_current' = 'true' then 'stored' else 'too_old' end;
  -- A post that is about on time shows that a higher trial was a stray.
  if tracker.last_outcome <> 'too_old' and tracker.trial_lead_s > tracker.lead_s
    and lead_s - tracker.lead_s between -10 and 2
  then
    tracker.trial_lead_s := null;
    tracker.trial_at := null;
  end if;
  return tracker;
exception
  when sqlstate 'PT400' then return tracker;
  when sqlstate 'PT403' then
    tracker.last_outcome := 'not_shared';
    return tracker;
end $$;

-- For the `track` function. It answers the same whatever happened, so a key reveals nothing.
create or replace function private.track_position(
  key text, lat double precision, lon double precision, accuracy_m double precision, taken_at_ms double precision,
  alarm boolean default false
) returns jsonb language plpgsql security definer set search_path = '' as $$
declare
  hash constant bytea := private.hash_secret(key);
  -- Read before any wait for a lock, which would make the post look delayed.
  moment constant timestamptz := private.now();
  person constant uuid := (select person_id from private.trackers where key_hash = hash);
  pair_ids uuid[];
  earlier private.trackers;
  tracker private.trackers;
begin
  if person is null then return null; end if;
  perform private.lock_all('person', array[person]);
  pair_ids := private.lock_for_publishing(person);
  select * into earlier from private.trackers where key_hash = hash and expires_at > private.now();
  if not found then return null; end if;
  tracker := private.take_post(earlier, pair_ids, moment, lat, lon, accuracy_m, taken_at_ms);
  if alarm then tracker.last_alarm_at := moment; end if;
  -- This write waits for the disk, so a post that changes nothing else is noted only once a minute.
  if (tracker.last_used_at between moment - interval '1 minute' and moment) is not true then
    tracker.last_used_at := moment;
  end if;
  update private.trackers
  set last_used_at = tracker.last_used_at, last_outcome = tracker.last_outcome, last_alarm_at = tracker.last_alarm_at,
    lead_s = tracker.lead_s, trial_lead_s = tracker.trial_lead_s, trial_at = tracker.trial_at
  where key_hash = hash and tracker is distinct from earlier;
  if alarm or tracker.last_outcome is distinct from earlier.last_outcome then perform private.ping(person); end if;
  return null;
end $$;
call private.expose('private.track_position', 'service_role');

-- schemas/56-push-subscriptions.sql 905fd854cad1
create or replace function private.get_push_settings() returns jsonb
language plpgsql security definer set search_path = '' as $$
begin
  perform private.caller();
  return jsonb_build_object(
    'public_key', (select public_key from private.push_keys),
    'endpoint', (select endpoint from private.push_subscriptions where sign_in_id = private.sign_in_id()));
end $$;
call private.expose('private.get_push_settings');

create or replace function private.subscribe_push(endpoint text, p256dh text, auth text) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.caller();
  -- The server posts to whatever is stored here, so nothing but a browser maker's push service may be.
  push_hosts constant text := '(fcm|android)\.googleapis\.com|jmt17\.google\.com|updates\.push\.services\.mozilla\.com'
    || '|([a-z0-9-]+\.)+(push\.apple|notify\.windows)\.com';
begin
  perform private.check_argument('endpoint',
    length(endpoint) <= 2048 and endpoint ~ format('^https://(%s)/[!-~]*$', push_hosts));
  -- In base64url: an uncompressed P-256 point, and 16 bytes.
  perform private.check_argument('p256dh', p256dh ~ '^B[A-Za-z0-9_-]{86}=?$');
  perform private.check_argument('auth', auth ~ '^[A-Za-z0-9_-]{22}(==)?$');
  perform private.hold_sign_in(me);
  insert into private.push_subscriptions (sign_in_id, person_id, endpoint, p256dh, auth, created_at)
  values (private.sign_in_id(), me, endpoint, rtrim(p256dh, '='), rtrim(auth, '='), private.now())
  on conflict (sign_in_id) do update set endpoint = excluded.endpoint, p256dh = excluded.p256dh, auth = excluded.auth;
  return null;
end $$;
call private.expose('private.subscribe_push');

create or replace function private.unsubscribe_push() returns jsonb
language plpgsql security definer set search_path = '' as $$
begin
  perform private.caller();
  delete from private.push_subscriptions where sign_in_id = private.sign_in_id();
  return null;
end $$;
call private.expose('private.unsubscribe_push');

-- For the `notify` function. The first pair offered is kept for good: subscriptions are tied to it.
create or replace function private.keep_push_keys(public_key text, private_key text) returns jsonb
language plpgsql security definer set search_path = '' as $$
begin
  insert into private.push_keys (public_key, private_key) values (public_key, private_key) on conflict do nothing;
  return (select to_jsonb(k) - 'only_row' from private.push_keys k);
end $$;
call private.expose('private.keep_push_keys', 'service_role');

-- schemas/57-outbox.sql 0c43080766a0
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
      where pair.id = notice.pair_id and not notice.is_reminder),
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

-- schemas/60-overview.sql 9a2d98d86910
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
    'warn_at', private.warn_at(share),
    'direction', private.direction_for(me, private.located_in(share.id)),
    'my_precision', mine.precision_level,
    'partner_precision', theirs.precision_level,
    'my_area_due_at', case when live then private.area_due_at(mine) end,
    'paused_by_me', mine.paused,
    'paused_by_partner', theirs.paused,
    'partner_is_looking', private.who_looks_at(share.id, me) is not null,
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
      select jsonb_build_object('id', id, 'expires_at', expires_at, 'duration_s', duration_s, 'direction', direction)
      from private.open_invitations_of(me) order by expires_at),
    'reminders', private.reminders_json(me));
  -- An account deleted meanwhile would read as a new one, without a name.
  perform private.signed_in_caller();
  perform private.mark_sign_in_used(me);
  return overview;
end $$;
call private.expose('private.get_overview');

-- schemas/70-sign-ins.sql 8228c1f53272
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

-- schemas/71-leaving.sql ac4f2058292e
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
    'reminders', overview -> 'reminders',
    'forgotten', private.forgotten_json(me),
    'account_events', array(select private.event_json(e) from private.events e where account_id = me order by id),
    'pairs', array(
      -- A meeting point is often where somebody stands.
      select (private.pair_json(pair, me) #- '{share,meeting_point}') || jsonb_build_object('events', array(
        select private.event_json(e) from private.events e where pair_id = pair.id order by id))
      from private.pairs_of(me) pair order by pair.created_at, pair.id));
end $$;
call private.expose('private.export_my_data');

-- A trigger, so that an account removed by the server's operator ends its shares too.
create or replace function private.on_profile_deleted() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  perform private.lock_all('person', array[old.id]);
  perform private.lock_pairs(array(select id from private.pairs_of(old.id)));
  perform private.end_pair(pair, old.id) from private.pairs_of(old.id) pair;
  update private.pairs set last_name_a = null where person_a = old.id;
  update private.pairs set last_name_b = null where person_b = old.id;
  delete from private.last_nos where person_id = old.id;
  -- A log that nobody can read any more goes too.
  delete from private.pairs pair
  where old.id in (person_a, person_b)
    and not exists (select from private.profiles where id = private.partner_in(pair, old.id));
  return old;
end $$;

create or replace trigger end_pairs before delete on private.profiles
for each row execute function private.on_profile_deleted();

-- Auth keeps these without a foreign key, and its audit log holds the address.
create or replace function private.erase_auth_traces() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  delete from auth.refresh_tokens where user_id::text = old.id::text;
  delete from auth.flow_state where user_id = old.id;
  delete from auth.audit_log_entries
  where strpos(payload::text, old.id::text) > 0 or strpos(lower(payload::text), lower(to_jsonb(nullif(old.email, ''))::text)) > 0;
  return null;
exception when insufficient_privilege then
  raise warning 'the Auth audit log of a deleted account could not be erased';
  return null;
end $$;

create or replace trigger samen_account_deleted after delete on auth.users
for each row execute function private.erase_auth_traces();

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
  delete from auth.users where id = me;
  return null;
end $$;
call private.expose('private.delete_account');

-- schemas/80-sweep.sql 4c3a0a87cfd7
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

-- schemas/81-restore.sql 6b14074183a1
-- A backup knows nothing of the stops that came after it, so none of its yeses may count.
create or replace function private.end_everything_restored(backup_at timestamptz) returns void
language plpgsql set search_path = '' as $$
declare
  detail constant jsonb := jsonb_build_object('backup_at', backup_at);
begin
  delete from private.positions where true;
  delete from private.shares where true;
  delete from private.proposals where true;
  delete from private.invitations where true;
  delete from private.last_nos where true;
  delete from private.notices where subject_id is not null and not is_queued;
  perform private.log_pair_event(id, 'restored', null, detail) from private.pairs where ended_at is null;
  perform private.log_account_event(id, 'restored', detail) from auth.users;
end $$;

-- schemas/90-realtime-policy.sql 3e57e95e654f
-- A person may listen on their own topic. With no INSERT policy, only the database can send.
drop policy if exists samen_own_topic on realtime.messages;
create policy samen_own_topic on realtime.messages for select to authenticated
using (extension = 'broadcast' and (select realtime.topic()) = 'user:' || ((select auth.jwt()) ->> 'sub'));

-- schemas/99-privileges.sql 4aaf198b6276
-- PostgreSQL lets everyone run a new function, so every migration ends with this.
revoke all on all routines in schema private from public;
