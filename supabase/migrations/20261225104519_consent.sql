-- schemas/00-foundation.sql 64995530e705
-- Everything lives in a schema that no client can use. Only `private.expose` opens a way in.
create schema if not exists private;

-- Gives a private function its public name. The wrapper runs as the caller, and its `return`
-- body is bound now, so the caller needs no access to the private schema.
create or replace procedure private.expose(target regproc, caller name default 'authenticated')
language plpgsql set search_path = '' as $$
declare
  fn pg_catalog.pg_proc;
  signature text;
begin
  select * into fn from pg_catalog.pg_proc where oid = target;
  signature := format('%I(%s)', fn.proname, pg_get_function_identity_arguments(target));
  execute format(
    'create or replace function public.%I(%s) returns jsonb language sql set search_path = %L return %s(%s)',
    fn.proname, pg_get_function_arguments(target), '', target,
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
    when 'too_many' then 429
    else 403
  end;
end $$;

-- schemas/01-arguments.sql 274b0e08f9ae
-- Arguments are checked before any cast or constraint sees them: those would log the value.
create or replace function private.check_argument(argument text, is_valid boolean) returns void
language plpgsql set search_path = '' as $$
begin
  if is_valid is not true then perform private.fail('invalid_argument', argument); end if;
end $$;

create or replace function private.check_terms(duration_s integer, direction text) returns void
language plpgsql set search_path = '' as $$
begin
  perform private.check_argument('duration_s', duration_s between 1 and 30 * 86400);
  perform private.check_argument('direction', direction in ('both', 'mine', 'theirs'));
end $$;

-- Null passes here: whether a precision is needed depends on who is located.
create or replace function private.check_precision(precision_level text) returns void
language plpgsql set search_path = '' as $$
begin
  perform private.check_argument('precision_level',
    precision_level is null or precision_level in ('exact', 'approximate'));
end $$;

-- NaN sorts above every number, so it fails these ranges too.
create or replace function private.check_coordinates(lat double precision, lon double precision) returns void
language plpgsql set search_path = '' as $$
begin
  perform private.check_argument('lat', lat between -90 and 90);
  perform private.check_argument('lon', lon between -180 and 180);
end $$;

-- Trims text that another person will read. Returns null when nothing visible is left.
create or replace function private.clean_text(argument text, typed text, max_length integer) returns text
language plpgsql set search_path = '' as $$
declare
  space constant text := '\s\u00a0\u1680\u2000-\u200b\u202f\u205f\u3000\ufeff';
  invisible constant text := '\u00ad\u034f\u061c\u115f\u1160\u180e\u200c-\u200f\u2060-\u2064\u2800\u3164\ufe00-\ufe0f\uffa0';
  control_or_override constant text := '[\u0001-\u001f\u007f-\u009f\u2028-\u202e\u2066-\u2069]';
  trimmed constant text := regexp_replace(typed, format('^[%1$s]+|[%1$s]+$', space), '', 'g');
begin
  if trimmed is null or trimmed ~ format('^[%s%s]*$', space, invisible) then return null; end if;
  perform private.check_argument(argument, char_length(trimmed) <= max_length and trimmed !~ control_or_override);
  return trimmed;
end $$;

-- schemas/10-tables.sql 85856d32cd3f
create table private.profiles (
  id uuid primary key references auth.users on delete cascade,
  display_name text not null,
  locale text not null,
  -- The secret, lasting shift of approximate positions. Never returned or exported.
  offset_north_m double precision not null,
  offset_east_m double precision not null,
  -- The sign-in that last took the sender role. `private.sender_of` says whether it still counts.
  sender_sign_in_id uuid,
  created_at timestamptz not null
);

-- No foreign key to the people: when one deletes their account, the other keeps the log.
create table private.pairs (
  id uuid primary key default gen_random_uuid(),
  person_a uuid not null,
  person_b uuid not null check (person_a < person_b),
  match_code text not null,
  created_at timestamptz not null,
  ended_at timestamptz
);
create unique index pairs_one_active on private.pairs (person_a, person_b) where ended_at is null;
create index pairs_by_person_a on private.pairs (person_a);
create index pairs_by_person_b on private.pairs (person_b);

create table private.invitations (
  id uuid primary key default gen_random_uuid(),
  inviter_id uuid not null references private.profiles on delete cascade,
  code_hash bytea not null unique,
  duration_s integer not null,
  direction text not null,
  expires_at timestamptz not null,
  -- Kept so that the redeemer can repeat a request whose answer got lost.
  redeemed_by uuid,
  redeem_result jsonb
);
create index invitations_by_inviter on private.invitations (inviter_id);

-- Closed proposals stay for a day, for the hourly limit and for a repeated accept.
create table private.proposals (
  id uuid primary key default gen_random_uuid(),
  pair_id uuid not null references private.pairs on delete cascade,
  maker_id uuid not null,
  duration_s integer not null,
  located_ids uuid[] not null,
  maker_precision text,
  created_at timestamptz not null,
  expires_at timestamptz not null,
  outcome text check (outcome in ('accepted', 'declined', 'withdrawn', 'replaced', 'lapsed'))
);
create unique index proposals_one_open on private.proposals (pair_id) where outcome is null;
create index proposals_by_pair on private.proposals (pair_id, created_at);

-- A share that has ended has no row, and takes its sides, looks and meeting point with it.
create table private.shares (
  id uuid primary key default gen_random_uuid(),
  pair_id uuid not null unique references private.pairs,
  started_at timestamptz not null,
  ends_at timestamptz not null
);

-- One person's half of a share.
create table private.share_sides (
  share_id uuid not null references private.shares on delete cascade,
  person_id uuid not null,
  -- Null when this person is not located.
  precision_level text check (precision_level in ('exact', 'approximate')),
  paused boolean not null default false,
  -- A fix taken before this moment was not covered by today's consent.
  fixes_from timestamptz not null,
  -- Here and not on the position, so that erasing a position does not reset the pace.
  approximate_stored_at timestamptz,
  primary key (share_id, person_id)
);
create index share_sides_by_person on private.share_sides (person_id);

-- Unlogged, so that positions stay out of the write-ahead log and physical backups.
-- No foreign key, so that publishing needs no disk flush.
create unlogged table private.positions (
  share_id uuid not null,
  person_id uuid not null,
  lat double precision not null,
  lon double precision not null,
  accuracy_m double precision,
  taken_at timestamptz not null,
  primary key (share_id, person_id)
) with (fillfactor = 50);
-- ANALYZE would copy coordinates into the statistics tables.
alter table private.positions alter lat set statistics 0, alter lon set statistics 0;

-- Unlogged too: a meeting point is often where somebody stands.
create unlogged table private.meeting_points (
  share_id uuid primary key references private.shares on delete cascade,
  lat double precision not null,
  lon double precision not null,
  note text,
  set_by uuid not null
);
alter table private.meeting_points
  alter lat set statistics 0, alter lon set statistics 0, alter note set statistics 0;

-- A pair event is one row that both people read. An account event belongs to one person.
create table private.events (
  id bigint generated always as identity primary key,
  pair_id uuid references private.pairs on delete cascade,
  account_id uuid references auth.users on delete cascade,
  kind text not null,
  actor_id uuid,
  at timestamptz not null,
  until timestamptz,
  detail jsonb not null default '{}',
  check (num_nonnulls(pair_id, account_id) = 1)
);
create index events_by_pair on private.events (pair_id, id) where pair_id is not null;
create index events_by_account on private.events (account_id, id) where account_id is not null;

-- A viewer's latest look in a share. Its log line holds the time it runs until.
create table private.looks (
  share_id uuid not null references private.shares on delete cascade,
  viewer_id uuid not null,
  event_id bigint not null,
  opened_in xid8 not null,
  look_count integer not null default 1,
  primary key (share_id, viewer_id)
);

-- With no policy, a grant made by mistake still shows no row.
alter table private.profiles enable row level security;
alter table private.pairs enable row level security;
alter table private.invitations enable row level security;
alter table private.proposals enable row level security;
alter table private.shares enable row level security;
alter table private.share_sides enable row level security;
alter table private.positions enable row level security;
alter table private.meeting_points enable row level security;
alter table private.events enable row level security;
alter table private.looks enable row level security;

-- schemas/11-device-tables.sql 6f97f72dbf29
-- Rows here end with their sign-in, through `private.on_sign_out`: `auth.sessions` is not ours to reference.
create table private.trackers (
  person_id uuid primary key references private.profiles on delete cascade,
  sign_in_id uuid not null unique,
  key_hash bytea not null unique,
  expires_at timestamptz not null,
  last_used_at timestamptz
);

create table private.push_subscriptions (
  sign_in_id uuid primary key,
  person_id uuid not null references private.profiles on delete cascade,
  endpoint text not null,
  p256dh text not null,
  auth text not null,
  created_at timestamptz not null
);
create index push_subscriptions_by_person on private.push_subscriptions (person_id);

alter table private.trackers enable row level security;
alter table private.push_subscriptions enable row level security;

-- schemas/12-notice-tables.sql 59144f41dcbb
-- Something to tell one person, now or later.
create table private.notices (
  id uuid primary key default gen_random_uuid(),
  person_id uuid not null references auth.users on delete cascade,
  kind text not null,
  is_reminder boolean generated always as (kind in ('new_pair', 'new_tracker', 'weekly')) stored,
  pair_id uuid references private.pairs on delete cascade,
  -- The proposal or share that it is about.
  subject_id uuid,
  due_at timestamptz not null,
  is_queued boolean not null default false,
  -- Sign-ins, so that someone who knows the password cannot hide a reminder from its owner's phone.
  dismissed_by uuid[] not null default '{}'
);
create index notices_by_person on private.notices (person_id);
create index notices_by_pair on private.notices (pair_id);
create index notices_by_time on private.notices (is_queued, due_at);

-- One notice on its way to one device, or by mail when there is no sign-in.
create table private.outbox (
  id uuid primary key default gen_random_uuid(),
  notice_id uuid not null references private.notices on delete cascade,
  sign_in_id uuid references private.push_subscriptions on delete cascade,
  tries integer not null default 0,
  next_try_at timestamptz not null
);
create index outbox_by_notice on private.outbox (notice_id);
create index outbox_by_sign_in on private.outbox (sign_in_id);
create index outbox_by_time on private.outbox (next_try_at);

-- The server's one VAPID key pair.
create table private.push_keys (
  only_row boolean primary key default true check (only_row),
  public_key text not null,
  private_key text not null
);

alter table private.notices enable row level security;
alter table private.outbox enable row level security;
alter table private.push_keys enable row level security;

-- schemas/20-caller.sql 3183175fa699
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

create or replace function private.caller() returns uuid
language plpgsql set search_path = '' as $$
declare
  me constant uuid := private.signed_in_caller();
begin
  if not exists (select from private.profiles where id = me) then perform private.fail('profile_required'); end if;
  return me;
end $$;

create or replace function private.require_recent_sign_in() returns void
language plpgsql set search_path = '' as $$
begin
  if not exists (
    select from auth.sessions where id = private.sign_in_id() and created_at > private.now() - interval '10 minutes'
  ) then
    perform private.fail('recent_sign_in_required');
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

-- schemas/21-locks.sql cbc3e8a0b667
-- Every write takes people first, then pairs, then sign-ins, each in the order of their keys, so none can deadlock.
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

-- Guards what belongs to a person: invitations, sign-ins, the sender role and the set of pairs.
create or replace function private.lock_caller(me uuid, other_person uuid default null) returns void
language plpgsql set search_path = '' as $$
begin
  perform private.lock_all('person', array_remove(array[me, other_person], null));
  -- The sign-in may have been ended while this call waited.
  perform private.signed_in_caller();
end $$;

-- For calls that attach something to a sign-in. Auth signs out without our locks, and would leave it behind.
create or replace function private.hold_sign_in() returns void
language plpgsql set search_path = '' as $$
begin
  perform private.lock_all('sign_in', array[private.sign_in_id()]);
  perform private.signed_in_caller();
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

-- schemas/22-log.sql f77f66e17d76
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
returns void language plpgsql set search_path = '' as $$
begin
  insert into private.events (account_id, kind, actor_id, detail, at)
  values (person, kind, person, detail, private.now());
  perform private.ping(person);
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

create or replace function private.event_json(event private.events) returns jsonb
language plpgsql set search_path = '' as $$
begin
  return to_jsonb(event) - 'pair_id' - 'account_id';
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

-- schemas/30-share-state.sql bb981b524a24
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

-- Hides one person from the other at once: the position goes, and the look at it closes.
create or replace function private.hide(share uuid, person uuid, hidden_at timestamptz) returns void
language plpgsql set search_path = '' as $$
begin
  delete from private.positions where share_id = share and person_id = person;
  update private.events e set until = greatest(e.at, hidden_at)
  from private.looks l
  where l.share_id = share and l.viewer_id <> person and e.id = l.event_id and e.until > hidden_at;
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

-- schemas/31-endings.sql 418edb3bd8b4
create or replace function private.close_proposal(
  proposal private.proposals, closed_as text, actor uuid, closed_at timestamptz default null
) returns void language plpgsql set search_path = '' as $$
begin
  if proposal.id is null then return; end if;
  update private.proposals set outcome = closed_as where id = proposal.id;
  perform private.log_pair_event(proposal.pair_id, closed_as, actor, at => closed_at);
end $$;

create or replace function private.refuse_proposal(proposal private.proposals, actor uuid) returns void
language plpgsql set search_path = '' as $$
begin
  perform private.close_proposal(
    proposal, case proposal.maker_id when actor then 'withdrawn' else 'declined' end, actor);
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
    'lasted_s', round(extract(epoch from ended_at - share.started_at)), 'looks', look_counts));
end $$;

create or replace function private.stop_pair(pair uuid, actor uuid) returns void
language plpgsql set search_path = '' as $$
declare
  share constant private.shares := private.share_of(pair);
begin
  perform private.refuse_proposal(private.open_proposal_of(pair), actor);
  if share.id is not null then
    perform private.log_pair_event(pair, 'stopped', actor, private.end_share(share, private.now()));
  end if;
end $$;

create or replace function private.end_pair(pair private.pairs, actor uuid) returns void
language plpgsql set search_path = '' as $$
begin
  if pair.ended_at is not null then return; end if;
  perform private.refuse_proposal(private.open_proposal_of(pair.id), actor);
  update private.pairs set ended_at = private.now() where id = pair.id;
  perform private.log_pair_event(
    pair.id, 'unpaired', actor, private.end_share(private.share_of(pair.id), private.now()));
end $$;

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
    -- Outliving the share would turn these into a one-way request, or lift the maker's pause.
    if proposal.maker_id <> all (proposal.located_ids) or (private.side_of(share.id, proposal.maker_id)).paused then
      proposal.expires_at := share.ends_at;
    end if;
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

-- schemas/32-sender.sql e800cd4332d2
-- The sign-in that sends for a person, or null when the role is vacant.
create or replace function private.sender_of(person uuid) returns uuid
language plpgsql set search_path = '' as $$
begin
  return (
    select s.id from private.profiles p join auth.sessions s on s.id = p.sender_sign_in_id
    where p.id = person and (
      exists (select from private.share_sides where person_id = person and precision_level is not null)
      or exists (
        select from private.pairs_of(person) pair join private.proposals own on own.pair_id = pair.id
        where own.outcome is null and own.maker_id = person and person = any (own.located_ids))));
end $$;

create or replace function private.take_sender_role(me uuid) returns void
language plpgsql set search_path = '' as $$
declare
  previous constant uuid := (select sender_sign_in_id from private.profiles where id = me);
begin
  if previous = private.sign_in_id() then return; end if;
  update private.profiles set sender_sign_in_id = private.sign_in_id() where id = me;
  if previous is not null then perform private.log_account_event(me, 'sender_changed'); end if;
end $$;

-- Comes before anything that widens the caller's exposure, so that a known password
-- cannot switch on somebody's phone.
create or replace function private.require_sender(me uuid) returns void
language plpgsql set search_path = '' as $$
begin
  if private.sender_of(me) <> private.sign_in_id() then perform private.fail('not_sender'); end if;
  perform private.take_sender_role(me);
end $$;

create or replace function private.become_sender() returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.caller();
begin
  perform private.lock_caller_and_pairs(me);
  perform private.take_sender_role(me);
  return null;
end $$;
call private.expose('private.become_sender');

-- schemas/40-profiles.sql f23270df2204
-- From the strong generator behind UUIDs: `random()` can be predicted.
create or replace function private.random_hex(digits integer) returns text
language plpgsql set search_path = '' as $$
begin
  return left(encode(sha256(uuid_send(gen_random_uuid()) || uuid_send(gen_random_uuid())), 'hex'), digits);
end $$;

create or replace function private.random_fraction() returns double precision
language plpgsql set search_path = '' as $$
begin
  return ('x' || private.random_hex(12))::bit(48)::bigint / 2 ^ 48;
end $$;

create or replace function private.set_profile(display_name text, locale text default null) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.signed_in_caller();
  name constant text := private.clean_text('display_name', display_name, 60);
begin
  perform private.check_argument('display_name', name is not null);
  perform private.check_argument('locale', locale is null or locale in ('en', 'nl', 'fr'));
  perform private.lock_caller(me);
  insert into private.profiles as p (id, display_name, locale, offset_north_m, offset_east_m, created_at)
  values (
    me, name, coalesce(locale, 'en'),
    private.random_fraction() * 1000 - 500, private.random_fraction() * 1000 - 500, private.now())
  on conflict (id) do update set display_name = name, locale = coalesce(set_profile.locale, p.locale);
  perform private.ping(me);
  perform private.ping(private.partner_in(pair, me)) from private.pairs_of(me) pair where pair.ended_at is null;
  return null;
end $$;
call private.expose('private.set_profile');

-- schemas/41-proposals.sql d9b0ed9be5ee
-- The precision that goes with a yes: required from someone who is located, ignored otherwise.
create or replace function private.precision_for(me uuid, located_ids uuid[], precision_level text) returns text
language plpgsql set search_path = '' as $$
begin
  if me <> all (located_ids) then return null; end if;
  perform private.check_argument('precision_level', precision_level is not null);
  return precision_level;
end $$;

create or replace function private.log_yes(proposal private.proposals, kind text, actor uuid, actor_precision text)
returns void language plpgsql set search_path = '' as $$
begin
  perform private.log_pair_event(proposal.pair_id, kind, actor, jsonb_build_object(
    'duration_s', proposal.duration_s, 'located_ids', proposal.located_ids, 'precision', actor_precision));
end $$;

-- The first yes.
create or replace function private.make_proposal(
  pair uuid, me uuid, duration_s integer, located_ids uuid[], precision_level text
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
    perform private.fail('too_many');
  end if;
  perform private.close_proposal(private.open_proposal_of(pair), 'replaced', me);
  insert into private.proposals (pair_id, maker_id, duration_s, located_ids, maker_precision, created_at, expires_at)
  values (pair, me, duration_s, located_ids, my_precision, moment,
    moment + make_interval(secs => least(greatest(duration_s, 15 * 60), 24 * 3600)))
  returning * into proposal;
  perform private.log_yes(proposal, 'proposed', me, my_precision);
  perform private.plan_notice(private.partner_in(p, me), 'proposed', moment, pair, proposal.id)
  from private.pairs p where p.id = pair;
  return proposal.id;
end $$;

-- The second yes: the only place where a share starts or is renewed.
create or replace function private.accept_proposal(proposal private.proposals, me uuid, precision_level text)
returns void language plpgsql set search_path = '' as $$
declare
  my_precision constant text := private.precision_for(me, proposal.located_ids, precision_level);
  moment constant timestamptz := private.now();
  share uuid;
begin
  if proposal.maker_id = me then perform private.fail('own_proposal'); end if;
  if my_precision is not null then perform private.require_sender(me); end if;
  update private.proposals set outcome = 'accepted' where id = proposal.id;
  insert into private.shares (pair_id, started_at, ends_at)
  values (proposal.pair_id, moment, moment + make_interval(secs => proposal.duration_s))
  on conflict (pair_id) do update set ends_at = excluded.ends_at
  returning id into share;
  insert into private.share_sides (share_id, person_id, fixes_from)
  values (share, me, moment), (share, proposal.maker_id, moment)
  on conflict do nothing;
  perform private.change_precision(share, me, my_precision);
  perform private.change_precision(share, proposal.maker_id, proposal.maker_precision);
  perform private.plan_share_notices(private.share_of(proposal.pair_id), proposal.maker_id);
  perform private.log_yes(proposal, 'accepted', me, my_precision);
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
  pair_id uuid, duration_s integer, precision_level text, direction text default 'both'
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
  located := private.located_ids(pair, me, direction);
  standing := private.open_proposal_of(pair.id);
  if standing.maker_id <> me and standing.duration_s = duration_s and standing.located_ids = located then
    perform private.accept_proposal(standing, me, precision_level);
    return jsonb_build_object('proposal_id', standing.id, 'accepted', true);
  end if;
  -- Nobody may ask to see without being seen, except to renew what was offered to them.
  perform private.check_argument('direction',
    direction <> 'theirs' or private.located_in((private.share_of(pair.id)).id) = located);
  return jsonb_build_object(
    'proposal_id', private.make_proposal(pair.id, me, duration_s, located, precision_level), 'accepted', false);
end $$;
call private.expose('private.propose_share');

create or replace function private.accept_share(proposal_id uuid, precision_level text) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.caller();
  proposal private.proposals;
begin
  perform private.check_precision(precision_level);
  perform private.lock_caller_and_pairs(me);
  proposal := private.own_proposal(me, proposal_id);
  if proposal.outcome = 'accepted' and proposal.maker_id <> me then return null; end if;
  if proposal.outcome is not null then perform private.fail('not_found'); end if;
  perform private.accept_proposal(proposal, me, precision_level);
  return null;
end $$;
call private.expose('private.accept_share');

create or replace function private.decline_share(proposal_id uuid) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.caller();
  proposal private.proposals;
begin
  perform private.lock_own_pair(me, (private.own_proposal(me, proposal_id)).pair_id);
  proposal := private.own_proposal(me, proposal_id);
  if proposal.outcome is not null then perform private.fail('not_found'); end if;
  perform private.refuse_proposal(proposal, me);
  return null;
end $$;
call private.expose('private.decline_share');

-- schemas/42-invitations.sql ea50e67c462a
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

-- The caller holds both people's locks.
create or replace function private.pair_up(me uuid, inviter uuid) returns private.pairs
language plpgsql set search_path = '' as $$
declare
  pair private.pairs;
begin
  select * into pair from private.pairs
  where person_a = least(me, inviter) and person_b = greatest(me, inviter) and ended_at is null;
  if found then return pair; end if;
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
begin
  perform private.require_redeemable(invitation, me);
  return jsonb_build_object(
    'inviter_name', (select display_name from private.profiles where id = invitation.inviter_id),
    'duration_s', invitation.duration_s,
    'direction', private.invited_direction(invitation));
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

-- schemas/43-share-controls.sql d7ca6a7e4062
create or replace function private.stop_share(pair_id uuid) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.caller();
begin
  perform private.lock_own_pair(me, pair_id);
  perform private.stop_pair(pair_id, me);
  return null;
end $$;
call private.expose('private.stop_share');

create or replace function private.unpair(pair_id uuid) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.caller();
begin
  perform private.end_pair(private.lock_own_pair(me, pair_id), me);
  return null;
end $$;
call private.expose('private.unpair');

create or replace function private.pause_share(pair_id uuid) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.caller();
  pair constant private.pairs := private.lock_own_pair(me, pair_id);
  share constant private.shares := private.share_of(pair.id);
  proposal constant private.proposals := private.open_proposal_of(pair.id);
begin
  if proposal.maker_id = me then perform private.refuse_proposal(proposal, me); end if;
  update private.share_sides set paused = true where share_id = share.id and person_id = me and not paused;
  if found then
    perform private.hide(share.id, person, private.now()) from unnest(array[pair.person_a, pair.person_b]) person;
    perform private.log_pair_event(pair.id, 'paused', me);
  end if;
  return null;
end $$;
call private.expose('private.pause_share');

create or replace function private.resume_share(pair_id uuid) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.caller();
  side private.share_sides;
begin
  perform private.lock_caller_and_pairs(me);
  side := private.side_of((private.share_of((private.own_pair(me, pair_id)).id)).id, me);
  if side.share_id is null then perform private.fail('not_shared'); end if;
  if not side.paused then return null; end if;
  if side.precision_level is not null then perform private.require_sender(me); end if;
  update private.share_sides set paused = paused and person_id <> me, fixes_from = private.now()
  where share_id = side.share_id;
  perform private.log_pair_event(pair_id, 'resumed', me);
  return null;
end $$;
call private.expose('private.resume_share');

create or replace function private.set_precision(pair_id uuid, precision_level text) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.caller();
  side private.share_sides;
  proposal private.proposals;
  changed boolean;
begin
  perform private.check_precision(precision_level);
  perform private.lock_caller_and_pairs(me);
  perform private.own_pair(me, pair_id);
  side := private.side_of((private.share_of(pair_id)).id, me);
  select * into proposal from private.open_proposal_of(pair_id) where maker_id = me;
  if side.share_id is null and proposal.id is null then perform private.fail('not_shared'); end if;
  if side.precision_level is null and proposal.maker_precision is null then return null; end if;
  perform private.check_argument('precision_level', precision_level is not null);
  if precision_level = 'exact' then perform private.require_sender(me); end if;
  -- An open yes follows along, or its acceptance would undo this choice.
  update private.proposals set maker_precision = precision_level
  where id = proposal.id and maker_precision <> precision_level;
  changed := found;
  if side.precision_level is not null then
    changed := private.change_precision(side.share_id, me, precision_level) or changed;
  end if;
  if changed then
    perform private.log_pair_event(pair_id, 'precision_changed', me, jsonb_build_object('precision', precision_level));
  end if;
  return null;
end $$;
call private.expose('private.set_precision');

-- schemas/50-approximate.sql b2111b349c83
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

-- schemas/51-publishing.sql ba818e91db10
create or replace function private.oldest_readable_fix() returns timestamptz
language plpgsql set search_path = '' as $$
begin
  return private.now() - interval '24 hours';
end $$;

-- Stores a fix for one live share, at that share's precision. Returns false when it is ignored.
create or replace function private.store_fix(side private.share_sides, fix private.positions) returns boolean
language plpgsql set search_path = '' as $$
declare
  stored private.positions;
begin
  select * into stored from private.positions where share_id = side.share_id and person_id = side.person_id;
  -- Sensors report (0, 0) when they have nothing.
  if fix.lat = 0 and fix.lon = 0 then return false; end if;
  if fix.taken_at < greatest(side.fixes_from, stored.taken_at, private.oldest_readable_fix()) then return false; end if;
  if side.precision_level = 'approximate' then
    if side.approximate_stored_at > private.now() - interval '5 minutes' then return false; end if;
    fix := private.approximate(fix, stored);
    -- Areas are dated to the minute, so one from the same minute may be the older of the two.
    if fix.taken_at = stored.taken_at then return false; end if;
    update private.share_sides set approximate_stored_at = private.now()
    where share_id = side.share_id and person_id = side.person_id;
  end if;
  insert into private.positions values (side.share_id, side.person_id, fix.lat, fix.lon, fix.accuracy_m, fix.taken_at)
  on conflict (share_id, person_id) do update
  set lat = excluded.lat, lon = excluded.lon, accuracy_m = excluded.accuracy_m, taken_at = excluded.taken_at;
  return true;
end $$;

-- The one way in for a fix, from a browser or a tracker.
create or replace function private.publish(
  person uuid, sign_in uuid,
  lat double precision, lon double precision, accuracy_m double precision, taken_at timestamptz
) returns jsonb language plpgsql set search_path = '' as $$
declare
  pair_ids constant uuid[] := array(
    select s.pair_id from private.share_sides side join private.shares s on s.id = side.share_id
    where side.person_id = person and side.precision_level is not null);
  share private.shares;
  side private.share_sides;
  viewer uuid;
  sharing boolean := false;
  watched boolean := false;
begin
  perform private.check_coordinates(lat, lon);
  perform private.check_argument('accuracy_m', accuracy_m is null or accuracy_m between 0 and 2e7);
  perform private.lock_pairs(pair_ids);
  for share in select * from private.shares where pair_id = any (pair_ids) loop
    side := private.side_of(share.id, person);
    continue when side.precision_level is null or not private.is_live(share);
    if not sharing and private.sender_of(person) is distinct from sign_in then perform private.fail('not_sender'); end if;
    sharing := true;
    viewer := private.who_looks_at(share.id, person);
    watched := watched or viewer is not null;
    if private.store_fix(side, (share.id, person, lat, lon, accuracy_m, taken_at)::private.positions) then
      if viewer is not null then
        perform private.ping(viewer, 'moved', jsonb_build_object('pair_id', share.pair_id));
      end if;
    end if;
  end loop;
  return jsonb_build_object('sharing', sharing, 'watched', watched);
end $$;

-- Takes the fix's age and not its time, so that a wrong clock on the phone does no harm.
create or replace function private.publish_position(
  lat double precision, lon double precision,
  accuracy_m double precision default null, age_ms double precision default 0
) returns jsonb language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.caller();
begin
  perform private.check_argument('age_ms', age_ms >= 0 and age_ms < 'infinity');
  -- The cap only keeps the subtraction in range: such a fix is far too old to be stored.
  return private.publish(me, private.sign_in_id(), lat, lon, accuracy_m,
    private.now() - make_interval(secs => round(least(age_ms, 1e12)) / 1000));
end $$;
call private.expose('private.publish_position');

-- schemas/52-looks.sql 153362c89eef
-- Looking takes two calls. A PostgREST caller can read a result and still make its transaction
-- fail, so one call that both logged and read would allow a look that is never logged.

create or replace function private.who_looks_at(share uuid, person uuid) returns uuid
language plpgsql set search_path = '' as $$
begin
  return (
    select l.viewer_id from private.looks l join private.events e on e.id = l.event_id
    where l.share_id = share and l.viewer_id <> person and e.until > private.now());
end $$;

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

create or replace function private.open_look(pair_id uuid) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.caller();
  side constant private.share_sides := private.visible_side(private.lock_own_pair(me, pair_id), me);
  moment constant timestamptz := private.now();
  look_ends constant timestamptz := moment + interval '60 seconds';
  event bigint;
  is_new boolean;
begin
  update private.events e set until = look_ends
  from private.looks l
  where l.share_id = side.share_id and l.viewer_id = me and e.id = l.event_id and e.until > moment
  returning e.id into event;
  is_new := not found;
  if is_new then event := private.log_pair_event(pair_id, 'looked', me, at => moment, until => look_ends); end if;
  insert into private.looks as l (share_id, viewer_id, event_id, opened_in)
  values (side.share_id, me, event, pg_current_xact_id())
  on conflict (share_id, viewer_id) do update
  set event_id = excluded.event_id, opened_in = excluded.opened_in, look_count = l.look_count + is_new::integer;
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
    select from private.looks l join private.events e on e.id = l.event_id
    where l.share_id = side.share_id and l.viewer_id = me and e.until > private.now()
      and l.opened_in is distinct from pg_current_xact_id_if_assigned()
  ) then
    perform private.fail('look_required');
  end if;
  return jsonb_build_object('server_time', private.now(), 'position', (
    select jsonb_build_object(
      'lat', lat, 'lon', lon, 'accuracy_m', accuracy_m, 'precision', side.precision_level, 'taken_at', taken_at)
    from private.positions
    where share_id = side.share_id and person_id = side.person_id and taken_at > private.oldest_readable_fix()));
end $$;
call private.expose('private.read_position');

-- schemas/53-meeting-points.sql b4d886e424b2
create or replace function private.lock_live_share(me uuid, pair_id uuid) returns private.shares
language plpgsql set search_path = '' as $$
declare
  share constant private.shares := private.share_of((private.lock_own_pair(me, pair_id)).id);
begin
  if not private.is_live(share) then perform private.fail('not_shared'); end if;
  return share;
end $$;

create or replace function private.set_meeting_point(
  pair_id uuid, lat double precision, lon double precision, note text default null
) returns jsonb language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.caller();
  clean_note constant text := private.clean_text('note', note, 80);
  share private.shares;
begin
  perform private.check_coordinates(lat, lon);
  share := private.lock_live_share(me, pair_id);
  insert into private.meeting_points values (share.id, lat, lon, clean_note, me)
  on conflict (share_id) do update set lat = excluded.lat, lon = excluded.lon, note = excluded.note, set_by = me;
  perform private.ping_pair(pair_id);
  return null;
end $$;
call private.expose('private.set_meeting_point');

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

-- schemas/54-trackers.sql 5882c56cf488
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
      'counts', sign_in_id is not distinct from private.sender_of(me))
    from private.trackers where person_id = me and expires_at > private.now());
end $$;

create or replace function private.end_tracker(person uuid) returns void
language plpgsql set search_path = '' as $$
begin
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
  perform private.lock_caller(me), private.hold_sign_in();
  perform private.end_tracker(me);
  insert into private.trackers values (me, private.sign_in_id(), private.hash_secret(key), expiry);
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

create or replace function private.remove_tracker() returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.caller();
begin
  perform private.lock_caller(me);
  perform private.end_tracker(me);
  return null;
end $$;
call private.expose('private.remove_tracker');

-- For the `track` function. It answers the same whatever happened, so a key reveals nothing.
create or replace function private.track_position(
  key text, lat double precision, lon double precision, accuracy_m double precision, taken_at_ms double precision
) returns jsonb language plpgsql security definer set search_path = '' as $$
declare
  hash constant bytea := private.hash_secret(key);
  clock_slack_s constant integer := 10;
  moment timestamptz;
  tracker private.trackers;
begin
  perform private.lock_all('person', array(select person_id from private.trackers where key_hash = hash));
  moment := private.now();
  select * into tracker from private.trackers where key_hash = hash and expires_at > moment;
  if not found then return null; end if;
  if taken_at_ms between 0 and (extract(epoch from moment) + clock_slack_s) * 1000 then
    begin
      perform private.publish(tracker.person_id, tracker.sign_in_id, lat, lon, accuracy_m,
        least(to_timestamp(round(taken_at_ms) / 1000), moment));
    exception when sqlstate 'PT400' or sqlstate 'PT403' then null;
    end;
  end if;
  -- At most once a minute, because this write waits for the disk.
  update private.trackers set last_used_at = moment
  where key_hash = hash and coalesce(last_used_at <= moment - interval '1 minute', true);
  if tracker.last_used_at is null then perform private.ping(tracker.person_id); end if;
  return null;
end $$;
call private.expose('private.track_position', 'service_role');

-- schemas/55-notices.sql c81158fd2ea8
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

-- A share is about to end in its last tenth, but between 5 minutes and a day ahead.
create or replace function private.warn_at(share private.shares) returns timestamptz
language plpgsql set search_path = '' as $$
begin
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
  update private.notices set subject_id = null where pair_id = share.pair_id and kind = 'ending';
  perform private.plan_notice(maker, 'accepted', moment, share.pair_id, share.id);
  perform private.plan_notice(person_id, 'ending', private.warn_at(share), share.pair_id, share.id)
  from private.share_sides where share_id = share.id and private.warn_at(share) > moment;
  foreach person in array private.located_in(share.id) loop
    perform private.plan_notice(person, 'weekly', due_at, share.pair_id, share.id)
    from generate_series(share.started_at + week, share.ends_at, week) due_at where due_at > moment;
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
    select jsonb_build_object('id', id, 'kind', kind, 'at', due_at)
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

-- schemas/56-push-subscriptions.sql 797257e67c9f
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
  perform private.hold_sign_in();
  insert into private.push_subscriptions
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
  insert into private.push_keys values (true, public_key, private_key) on conflict do nothing;
  return (select to_jsonb(k) - 'only_row' from private.push_keys k);
end $$;
call private.expose('private.keep_push_keys', 'service_role');

-- schemas/57-outbox.sql 872e63cb0415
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

-- schemas/60-overview.sql 585e5803f442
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
begin
  perform private.lock_pairs(array(select id from private.pairs_of(me) where ended_at is null and private.is_due(id)));
  return jsonb_build_object(
    'server_time', private.now(),
    'me', private.me_json(me),
    'pairs', array(select private.pair_json(pair, me) from private.pairs_of(me) pair order by pair.created_at, pair.id),
    'invitations', array(
      select jsonb_build_object('id', id, 'expires_at', expires_at, 'duration_s', duration_s, 'direction', direction)
      from private.open_invitations_of(me) order by expires_at),
    'reminders', private.reminders_json(me));
end $$;
call private.expose('private.get_overview');

-- schemas/70-sign-ins.sql 62f6ad7ab4d9
-- A trigger, so that a sign-in is logged even if it never calls the API.
create or replace function private.on_sign_in() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  perform private.log_account_event(new.user_id, 'signed_in');
  perform private.plan_notice(new.user_id, 'signed_in', private.now());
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
  perform private.lock_all('sign_in', array[old.id]);
  delete from private.push_subscriptions where sign_in_id = old.id;
  -- When the whole account is going, there is no log left to write in.
  perform private.end_tracker(person_id) from private.trackers
  where sign_in_id = old.id and exists (select from auth.users where id = old.user_id);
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

-- What an ended sender last sent says where that device is, and its owner no longer vouches for it.
create or replace function private.end_sign_in(sign_in_id uuid) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.caller();
begin
  perform private.check_argument('sign_in_id', sign_in_id is not null);
  perform private.lock_caller_and_pairs(me);
  if private.sender_of(me) = sign_in_id then
    delete from private.positions where (share_id, person_id) in (
      select share_id, person_id from private.share_sides where person_id = me);
  end if;
  delete from auth.sessions where id = sign_in_id and user_id = me;
  if not found then perform private.fail('not_found'); end if;
  perform private.log_account_event(me, 'sign_in_ended');
  return null;
end $$;
call private.expose('private.end_sign_in');

-- schemas/71-leaving.sql ef11df098412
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
  perform private.lock_caller_and_pairs(me);
  -- Sign-ins first, which is the order in which a sign-out reaches the same rows.
  delete from auth.sessions where user_id = me;
  delete from private.profiles where id = me;
  perform private.erase_auth_traces(me);
  delete from auth.users where id = me;
  return null;
end $$;
call private.expose('private.delete_account');

-- schemas/80-sweep.sql 9f26ca3821dd
-- Runs each minute and erases what is already unreadable. No access rule depends on it.
-- It waits for no lock: what is busy now is swept next time.
create or replace function private.sweep() returns void
language plpgsql set search_path = '' as $$
declare
  moment constant timestamptz := private.now();
  oldest_fix constant timestamptz := private.oldest_readable_fix();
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
  delete from private.positions where (share_id, person_id) in (
    select share_id, person_id from private.positions where taken_at <= oldest_fix for update skip locked);
  delete from private.invitations where id in (
    select id from private.invitations where expires_at <= moment for update skip locked);
  delete from private.proposals where id in (
    select id from private.proposals
    where outcome is not null and expires_at <= moment - interval '24 hours' for update skip locked);
  delete from private.trackers where person_id in (
    select person_id from private.trackers where expires_at <= moment for update skip locked);
  -- A reminder stays in the app for 30 days. Other notices go once nothing is left to send.
  delete from private.notices where id in (
    select id from private.notices n
    where due_at <= moment - interval '30 days'
      or is_queued and not is_reminder and not exists (select from private.outbox where notice_id = n.id)
    for update skip locked);
end $$;

-- schemas/81-restore.sql 422f1c2c83cc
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
  delete from private.notices where subject_id is not null and not is_queued;
  perform private.log_pair_event(id, 'restored', null, detail) from private.pairs where ended_at is null;
  perform private.log_account_event(id, 'restored', detail) from auth.users;
end $$;

-- schemas/99-privileges.sql 4aaf198b6276
-- PostgreSQL lets everyone run a new function, so every migration ends with this.
revoke all on all routines in schema private from public;
