drop function private.lock_shares, private.ping(uuid, text, jsonb);

-- schemas/20-caller.sql aa455f6ba5f9
-- Without `stable`, a query could not look it up in an index, and would call it for everyone's rows.
create or replace function private.sign_in_id() returns uuid
language plpgsql stable set search_path = '' as $$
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
  claims constant jsonb := nullif(current_setting('request.jwt.claims', true), '');
  me uuid;
begin
  select s.user_id into me from auth.sessions s join private.profiles p on p.id = s.user_id
  where s.id = (claims ->> 'session_id')::uuid and s.user_id = (claims ->> 'sub')::uuid;
  if me is null then perform private.fail_if_still_signed_in('profile_required'); end if;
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

-- Unlike `pairs_of`, it takes no longer for someone with a long past.
create or replace function private.active_pairs_of(person uuid) returns setof private.pairs
language plpgsql set search_path = '' as $$
begin
  return query
  select * from private.pairs where person_a = person and ended_at is null
  union all select * from private.pairs where person_b = person and ended_at is null;
end $$;

-- The latest to end come first.
create or replace function private.ended_pairs_of(person uuid, max_count integer, before private.pairs default null)
returns setof private.pairs language plpgsql set search_path = '' as $$
declare
  before_at constant timestamptz := coalesce(before.ended_at, 'infinity');
  before_id constant uuid := coalesce(before.id, person);
begin
  return query
  (select * from private.pairs where person_a = person and (ended_at, id) < (before_at, before_id)
   order by ended_at desc, id desc limit max_count)
  union all
  (select * from private.pairs where person_b = person and (ended_at, id) < (before_at, before_id)
   order by ended_at desc, id desc limit max_count)
  order by ended_at desc, id desc limit max_count;
end $$;

-- Somebody else's pair is answered like one that does not exist.
create or replace function private.own_pair(me uuid, pair_id uuid) returns private.pairs
language plpgsql set search_path = '' as $$
declare
  pair private.pairs;
begin
  select * into pair from private.pairs where id = pair_id and me in (person_a, person_b);
  if not found then perform private.check_argument('pair_id', pair_id is not null), private.fail('not_found'); end if;
  return pair;
end $$;

-- For calls that name several pairs. Other people's, ended and unknown ones are left out alike.
create or replace function private.own_pairs_among(me uuid, pair_ids uuid[]) returns uuid[]
language plpgsql set search_path = '' as $$
begin
  perform private.check_argument('pair_ids', coalesce(cardinality(pair_ids), 0) <= 1000);
  return array(select id from private.pairs where id = any (pair_ids) and me in (person_a, person_b) and ended_at is null);
end $$;

-- schemas/21-locks.sql b2bcd240c377
-- Every write locks in one order, so that none can deadlock: people, pairs, rows of `auth.sessions`,
-- a person's sign-ins, and last the one that all deletions of accounts share.
-- Several locks of one kind are taken in the order of their keys.
-- The locks are advisory because a row lock would make each publish wait for the disk.
create or replace function private.lock_all(kind text, ids uuid[]) returns void
language plpgsql set search_path = '' as $$
begin
  if cardinality(ids) = 1 then
    perform pg_advisory_xact_lock(hashtext(kind), hashtext(ids[1]::text));
  else
    perform pg_advisory_xact_lock(hashtext(kind), key)
    from (select distinct hashtext(id::text) as key from unnest(ids) id order by 1) in_order;
  end if;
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
  perform private.lock_pairs(array(select id from private.active_pairs_of(me)));
end $$;

-- schemas/22-log.sql 8b6211d6db2d
-- A ping carries no state: Realtime checks permission only at the join, and keeps messages for days.
create or replace function private.ping(person uuid) returns void
language plpgsql set search_path = '' as $$
begin
  perform realtime.send('{}', 'changed', 'user:' || person, true);
end $$;

-- Tells each viewer to read the pair at the same place in the other list.
create or replace function private.ping_moved(viewers uuid[], pair_ids uuid[]) returns void
language plpgsql set search_path = '' as $$
begin
  perform realtime.send(jsonb_build_object('pair_id', pair), 'moved', 'user:' || viewer, true)
  from unnest(viewers, pair_ids) told (viewer, pair);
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

-- Compared as rows, so that only the log's own index fits. With `=` the planner may walk through every log by id.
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
      where (e.account_id, e.id) < (me, below) and e.account_id >= me order by e.account_id desc, e.id desc limit page_size));
  end if;
  perform private.lock_own_pair(me, pair_id);
  return to_jsonb(array(
    select private.event_json(e) from private.events e
    where (e.pair_id, e.id) < (list_events.pair_id, below) and e.pair_id >= list_events.pair_id
    order by e.pair_id desc, e.id desc limit page_size));
end $$;
call private.expose('private.list_events');

-- schemas/50-positions.sql bbfac8e10abe
-- A position's whole way through the database.
-- In: publish_position, publish, fix_for_side. Out: open_look, read_position, close_look.
-- A map with several people takes the same steps for each (58-everyone-at-once.sql).
-- A sealed one comes in by publish_sealed (62-envelopes.sql), and takes the same steps from `publish` on.
-- It is erased when its source ends (below), and by every no (43-saying-no.sql).
-- These are the busiest calls, and their time goes by the number of statements. So one query serves all of a call's pairs,
-- and is planned once: left to itself, PostgreSQL plans a query with a list anew at each call.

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
  fix constant private.positions := private.new_fix(me, private.sign_in_id(), lat, lon, accuracy_m, private.time_of_age(age_ms));
begin
  return private.publish(fix, fix.source_id, private.lock_for_publishing(me, pair_ids), least(fix.taken_at, as_of))
    - 'is_current';
end $$;
call private.expose('private.publish_position');

create or replace function private.time_of_age(age_ms double precision) returns timestamptz
language plpgsql set search_path = '' as $$
begin
  if (age_ms >= 0 and age_ms < 'infinity') is not true then perform private.fail('invalid_argument', 'age_ms'); end if;
  -- The cap only keeps the subtraction in range: such a fix is far too old to be stored.
  return private.now() - make_interval(secs => round(least(age_ms, 1e12)) / 1000);
end $$;

create or replace function private.new_fix(
  person uuid, source uuid, lat double precision, lon double precision, accuracy_m double precision, taken_at timestamptz
) returns private.positions language plpgsql set search_path = '' as $$
declare
  fix private.positions;
begin
  perform private.check_coordinates(lat, lon);
  if accuracy_m not between 0 and 2e7 then perform private.fail('invalid_argument', 'accuracy_m'); end if;
  fix.person_id := person;
  fix.source_id := source;
  fix.lat := lat;
  fix.lon := lon;
  fix.accuracy_m := accuracy_m;
  fix.taken_at := taken_at;
  return fix;
end $$;

-- Locks and returns the pairs whose share locates this person. Neither a no nor a sign-out can then come in between.
create or replace function private.lock_for_publishing(person uuid, only_pairs uuid[] default null, may_log boolean default false)
returns uuid[] language plpgsql set search_path = '' set plan_cache_mode = force_generic_plan as $$
declare
  pair_ids constant uuid[] := array(
    select s.pair_id from private.share_sides side join private.shares s on s.id = side.share_id
    where side.person_id = person and side.precision_level is not null
      and (only_pairs is null or s.pair_id = any (only_pairs)));
begin
  if may_log then perform private.lock_pairs(pair_ids); else perform private.lock_all('pair', pair_ids); end if;
  perform private.lock_sign_ins(person);
  return pair_ids;
end $$;

-- `is_visible` for many pairs at once: the person's own sides that may be seen right now, or else their partners'.
-- Each comes with its stored position and its viewer's look, which may both be out of date. The caller holds the locks.
-- Scans are off because the plan is kept: one made while nobody was sharing would read all positions and looks for each pair.
create or replace function private.visible_sides(pair_ids uuid[], person uuid, are_own boolean)
returns table (pair_id uuid, side private.share_sides, stored private.positions, look private.looks)
language plpgsql set search_path = '' set plan_cache_mode = force_generic_plan set enable_seqscan = off as $$
declare
  moment constant timestamptz := private.now();
  live_count integer;
  due uuid[];
begin
  return query
  select s.pair_id, seen,
    (select p from private.positions p where p.share_id = s.id and p.person_id = seen.person_id),
    (select l from private.looks l where l.share_id = s.id and l.viewer_id = viewer.person_id)
  from private.shares s
  join private.share_sides seen on seen.share_id = s.id
  join private.share_sides viewer on viewer.share_id = s.id and viewer.person_id <> seen.person_id
  where s.pair_id = any (pair_ids) and are_own = (seen.person_id = person) and seen.precision_level is not null
    and s.ends_at > moment and not seen.paused and not viewer.paused;
  get diagnostics live_count = row_count;
  if live_count = cardinality(pair_ids) then return; end if;
  -- Of all that time can end, only a share and a pause matter here, and a pair with either was just left out.
  due := array(
    select s.pair_id from private.shares s
    where s.pair_id = any (pair_ids)
      and moment >= least(s.ends_at, (select min(paused_until) from private.share_sides where share_id = s.id)));
  if due <> '{}' then
    perform private.settle(id) from unnest(due) id;
    return query select * from private.visible_sides(due, person, are_own);
  end if;
end $$;

-- The one way in for a fix, from a browser or a tracker. `earliest_at` is the earliest it can have been taken.
create or replace function private.publish(fix private.positions, sign_in uuid, pair_ids uuid[], earliest_at timestamptz)
returns jsonb language plpgsql set search_path = '' as $$
declare
  moment timestamptz;
  seen record;
  judged record;
  is_watched boolean;
  to_store private.positions[];
  viewers uuid[];
  their_pairs uuid[];
  sharing boolean := false;
  watched boolean := false;
  is_current boolean := false;
begin
  for seen in select * from private.visible_sides(pair_ids, fix.person_id, are_own => true) loop
    -- The same as asking `sender_of`, now that a share is known to locate this person.
    if not sharing then
      perform from private.sign_ins where id = sign_in and is_sender;
      if not found then perform private.fail('not_sender'); end if;
      -- Not sooner: a pause that `visible_sides` has just lifted must lie in the past.
      moment := private.now();
    end if;
    sharing := true;
    is_watched := private.is_open(seen.look, moment);
    watched := watched or is_watched;
    judged := private.fix_for_side(seen.pair_id, seen.side, seen.stored, fix, earliest_at, moment);
    is_current := is_current or judged.outcome <> 'too_old';
    continue when judged.outcome <> 'to_store';
    to_store := to_store || judged.fix;
    if is_watched then
      viewers := viewers || (seen.look).viewer_id;
      their_pairs := their_pairs || seen.pair_id;
    end if;
  end loop;
  insert into private.positions (share_id, person_id, source_id, lat, lon, accuracy_m, taken_at, from_key_id, envelopes)
  select share_id, person_id, source_id, lat, lon, accuracy_m, taken_at, from_key_id, envelopes from unnest(to_store)
  on conflict (share_id, person_id) do update
  set source_id = excluded.source_id, lat = excluded.lat, lon = excluded.lon,
    accuracy_m = excluded.accuracy_m, taken_at = excluded.taken_at, from_key_id = excluded.from_key_id, envelopes = excluded.envelopes;
  if viewers is not null then perform private.ping_moved(viewers, their_pairs); end if;
  return jsonb_build_object('sharing', sharing, 'watched', watched, 'is_current', is_current);
end $$;

-- Turns a fix into the row for one live share, at that share's precision. The outcome is 'to_store', 'too_old' or 'passed_over'.
create or replace function private.fix_for_side(
  pair uuid, side private.share_sides, stored private.positions, inout fix private.positions, earliest_at timestamptz,
  moment timestamptz, out outcome text
) language plpgsql set search_path = '' as $$
declare
  form constant text := case when fix.envelopes is null then 'readable' else 'sealed' end;
  -- An area is dated to the minute, but paced by this.
  fix_at constant timestamptz := fix.taken_at;
begin
  outcome := 'passed_over';
  -- Sensors report (0, 0) when they have nothing.
  if fix.lat = 0 and fix.lon = 0 then return; end if;
  if not private.is_readable(stored, moment, fix.source_id) then stored := null; end if;
  -- The server's clock was set back since the yes. From here on the share takes fixes that are fresh now.
  if side.fixes_from > moment then
    update private.share_sides set fixes_from = moment - interval '1 second'
    where share_id = side.share_id and person_id = side.person_id returning * into side;
  end if;
  if earliest_at < side.fixes_from or fix_at < greatest(stored.taken_at, moment - interval '24 hours') then
    outcome := 'too_old';
    return;
  end if;
  if side.sent_as is distinct from form then
    perform private.change_form(side, form);
    stored := private.position_of(side);
  end if;
  fix.share_id := side.share_id;
  if form = 'sealed' then
    fix := private.sealed_for_side(pair, side, fix, earliest_at);
    if fix.envelopes = '[]' then return; end if;
  end if;
  if side.precision_level = 'approximate' then
    if form = 'readable' then fix := private.approximate(fix, stored); end if;
    fix.taken_at := date_trunc('minute', fix_at);
    -- One area per 5 minutes of the fixes' own time, unless a better fix can replace the area of a poor one.
    if fix_at < private.next_area_at(side)
      and (fix_at >= side.area_taken_at and fix.accuracy_m < stored.accuracy_m) is not true
    then
      -- A key that has no envelope yet may still get one. The area keeps its time.
      if stored.from_key_id = fix.from_key_id then
        fix := private.with_envelopes(stored, fix.envelopes);
        if fix.envelopes <> stored.envelopes then outcome := 'to_store'; end if;
      end if;
      return;
    end if;
    update private.share_sides set area_taken_at = fix_at where share_id = side.share_id and person_id = side.person_id;
  -- A phone that loses its satellites for a moment reports a mast, kilometres away.
  elsif fix.accuracy_m > stored.accuracy_m + 200 and fix_at < stored.taken_at + interval '1 minute' then
    return;
  end if;
  outcome := 'to_store';
end $$;

-- A stored position counts while its source exists, for 24 hours. One from the future was stored before
-- the server's clock was set back, so nobody knows its age. `known_source` spares the search for one that is known to exist.
create or replace function private.is_readable(
  stored private.positions, moment timestamptz default private.now(), known_source uuid default null
) returns boolean language plpgsql set search_path = '' as $$
begin
  if (stored.taken_at > moment - interval '24 hours' and stored.taken_at <= moment) is not true then return false; end if;
  if stored.source_id = known_source then return true; end if;
  perform from private.sign_ins where id = stored.source_id;
  if found then return true; end if;
  return exists (select from private.trackers where person_id = stored.person_id and id = stored.source_id and expires_at > moment);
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
    perform private.ping_moved(array[private.partner_in(pair, old.person_id)], array[pair.id]);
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
  pair_ids constant uuid[] := array[(private.own_pair(me, pair_id)).id];
  seen record;
begin
  -- Under the lock, consent, look and position are all of one moment.
  perform private.lock_all('pair', pair_ids);
  select * into seen from private.visible_sides(pair_ids, me, are_own => false);
  if not found then perform private.fail('not_shared'); end if;
  if not private.is_logged(seen.look) then perform private.fail('look_required'); end if;
  return private.reading_of(seen.side, seen.stored) || jsonb_build_object('server_time', private.now());
end $$;
call private.expose('private.read_position');

-- The look must be open, and from an earlier transaction: this one can still be rolled back.
create or replace function private.is_logged(look private.looks) returns boolean
language plpgsql set search_path = '' as $$
begin
  return private.is_open(look) and look.opened_in is distinct from pg_current_xact_id_if_assigned();
end $$;

create or replace function private.reading_of(side private.share_sides, stored private.positions) returns jsonb
language plpgsql set search_path = '' as $$
declare
  data text;
begin
  if not private.is_readable(stored) then stored := null; end if;
  data := private.own_envelope(stored.envelopes);
  return jsonb_build_object(
    'area_due_at', case when stored.share_id is null then private.area_due_at(side) end,
    'position', case when stored.lat is not null then jsonb_build_object(
      'lat', stored.lat, 'lon', stored.lon, 'accuracy_m', stored.accuracy_m,
      'precision', side.precision_level, 'taken_at', stored.taken_at) end,
    'sealed', case when data is not null then jsonb_build_object(
      'from_key_id', stored.from_key_id, 'data', data, 'taken_at', stored.taken_at) end);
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
create or replace function private.is_recent(look private.looks, moment timestamptz default private.now()) returns boolean
language plpgsql set search_path = '' as $$
begin
  return coalesce(look.touched_at <= moment and moment < look.touched_at + interval '60 seconds', false);
end $$;

create or replace function private.is_open(look private.looks, moment timestamptz default private.now()) returns boolean
language plpgsql set search_path = '' as $$
begin
  return look.is_closed is false and private.is_recent(look, moment);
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

-- schemas/58-everyone-at-once.sql 19f17f21e5d3
-- `open_look` and `read_position` (50-positions.sql) for a map with several people on it.
-- Each pair is judged alone, and one that does not allow it is left out without an error.

create or replace function private.open_looks(pair_ids uuid[]) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.caller();
  named constant uuid[] := private.own_pairs_among(me, pair_ids);
  seen record;
  opened uuid[] := '{}';
  first_end timestamptz;
begin
  perform private.lock_pairs(named);
  for seen in select * from private.visible_sides(named, me, are_own => false) order by pair_id loop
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
  named constant uuid[] := private.own_pairs_among(me, pair_ids);
  seen record;
  positions jsonb := '[]';
begin
  perform private.lock_all('pair', named);
  for seen in select * from private.visible_sides(named, me, are_own => false) order by pair_id loop
    continue when not private.is_logged(seen.look);
    positions := positions || (private.reading_of(seen.side, seen.stored) || jsonb_build_object('pair_id', seen.pair_id));
  end loop;
  return jsonb_build_object('server_time', private.now(), 'positions', positions);
end $$;
call private.expose('private.read_positions');

-- schemas/61-keys.sql 182768b4b1ab
-- The server hands public keys from one device to another. Whether to believe one is for the device to decide.

-- Only the shape is checked. A device must test that it is a point on the curve anyway, since it cannot trust us to.
create or replace function private.offer_key(pair_id uuid, public_key text) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.caller();
  pair private.pairs;
  key private.keys;
begin
  perform private.check_argument('public_key', public_key ~ '^B[A-P][A-Za-z0-9_-]{84}[AEIMQUYcgkosw048]$');
  pair := private.lock_own_pair(me, pair_id);
  perform private.hold_sign_in(me);
  if pair.ended_at is not null then perform private.fail('not_found'); end if;
  key := private.key_of(pair.id, private.sign_in_id());
  if key.public_key = public_key then return jsonb_build_object('id', key.id); end if;
  delete from private.keys where id = key.id;
  if (select count(*) from private.keys k where k.pair_id = pair.id and person_id = me) >= 10 then
    perform private.fail('too_many', 'keys');
  end if;
  insert into private.keys (pair_id, sign_in_id, person_id, public_key)
  values (pair.id, private.sign_in_id(), me, public_key) returning * into key;
  perform private.mark_sign_in_used(me);
  if private.shows_keys(pair.id) then perform private.ping_pair(pair.id); end if;
  return jsonb_build_object('id', key.id);
end $$;
call private.expose('private.offer_key');

-- Tells the partner that the caller has pinned these keys of theirs, so that a new device can say whether it still
-- waits for that. It opens nothing, and no device believes a key because of it.
create or replace function private.confirm_keys(pair_id uuid, key_ids uuid[]) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.caller();
  pair private.pairs;
begin
  pair := private.lock_own_pair(me, pair_id);
  -- A key that is locked is being deleted by a sign-out.
  update private.keys set confirmed = true where id in (
    select id from private.keys k
    where k.pair_id = pair.id and id = any (key_ids) and person_id <> me and not confirmed for update skip locked);
  if found and private.shows_keys(pair.id) then perform private.ping_pair(pair.id); end if;
  return null;
end $$;
call private.expose('private.confirm_keys');

-- A row of nulls when there is none.
create or replace function private.key_of(pair uuid, sign_in uuid) returns private.keys
language plpgsql set search_path = '' as $$
begin
  return (select k from private.keys k where k.pair_id = pair and k.sign_in_id = sign_in);
end $$;

-- Being a pair shares nothing, so it does not show when the other's devices come and go either.
create or replace function private.shows_keys(pair uuid) returns boolean
language plpgsql set search_path = '' as $$
begin
  return (private.share_of(pair)).id is not null or (private.open_proposal_of(pair)).id is not null;
end $$;

create or replace function private.keys_json(pair uuid, me uuid) returns jsonb
language plpgsql set search_path = '' as $$
begin
  if not private.shows_keys(pair) then return '[]'; end if;
  return to_jsonb(array(
    select jsonb_build_object(
      'id', id, 'mine', person_id = me, 'this_device', sign_in_id = private.sign_in_id(), 'public_key', public_key,
      'confirmed', confirmed)
    from private.keys where pair_id = pair order by id));
end $$;

-- For a pair that has ended. A key that is locked is being deleted by a sign-out, which a no must not wait for.
create or replace function private.end_keys(pair uuid) returns void
language plpgsql set search_path = '' as $$
begin
  delete from private.keys where id in (select id from private.keys where pair_id = pair for update skip locked);
end $$;

-- Envelopes end with the key that sealed them and with the key that they are for, however that ends.
create or replace function private.on_key_ended() returns trigger
language plpgsql security definer set search_path = '' as $$
declare
  share constant uuid := (private.share_of(old.pair_id)).id;
begin
  if exists (select from private.positions where share_id = share and from_key_id = old.id) then
    perform private.ping_moved(array[private.partner_in(p, old.person_id)], array[p.id])
    from private.pairs p where id = old.pair_id;
  end if;
  perform private.erase_envelopes_without_key(array[share]);
  if private.shows_keys(old.pair_id) then perform private.ping_pair(old.pair_id); end if;
  return null;
end $$;

create or replace trigger erase_envelopes after delete on private.keys
for each row execute function private.on_key_ended();

-- schemas/62-envelopes.sql a377153a4cf1
-- Sealed positions and meeting points (docs/encryption.md). They lie in the same rows as readable ones, as a list of
-- `{key_id, data}`, so each form replaces the other, and whatever erases one erases both.

create or replace function private.check_envelopes(argument text, envelopes jsonb, id_fields text[]) returns void
language plpgsql set search_path = '' as $$
declare
  -- 1 KiB in base64url.
  max_length constant integer := 1366;
begin
  perform private.check_argument(argument,
    case jsonb_typeof(envelopes) when 'array' then jsonb_array_length(envelopes) <= 500 end);
  perform private.check_argument(argument, not exists (
    select from jsonb_array_elements(envelopes) e, unnest(id_fields) field
    where (e ->> field ~* '^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$' and jsonb_typeof(e -> 'data') = 'string'
      and length(e ->> 'data') <= max_length and e ->> 'data' ~ '^[A-Za-z0-9_-]+$') is not true));
end $$;

-- One envelope for each of these keys that has one, with nothing else that the caller put in it.
create or replace function private.envelopes_for(envelopes jsonb, key_ids uuid[]) returns jsonb
language plpgsql strict set search_path = '' as $$
begin
  return to_jsonb(array(
    select distinct on (key_id) jsonb_build_object('key_id', key_id, 'data', data)
    from rows from (jsonb_to_recordset(envelopes) as (key_id uuid, data text)) with ordinality e (key_id, data, place)
    where key_id = any (key_ids) order by key_id, place));
end $$;

create or replace function private.keys_in_share(share uuid) returns uuid[]
language plpgsql set search_path = '' as $$
begin
  return array(select k.id from private.shares s join private.keys k using (pair_id) where s.id = share);
end $$;

-- The `data` that is meant for the calling sign-in, if any.
create or replace function private.own_envelope(envelopes jsonb) returns text
language plpgsql strict set search_path = '' as $$
declare
  reader constant uuid := private.sign_in_id();
begin
  return (
    select data from jsonb_to_recordset(envelopes) e (key_id uuid, data text)
    where reader = (select sign_in_id from private.keys where id = e.key_id));
end $$;

-- It takes the path of `publish_position`, through every share that locates the caller. So a share that gets
-- no envelope still loses its readable position: a person sends sealed to everyone or to nobody.
create or replace function private.publish_sealed(
  envelopes jsonb, age_ms double precision default 0, as_of timestamptz default null
) returns jsonb language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.caller();
  fix private.positions;
begin
  perform private.check_envelopes('envelopes', envelopes, array['pair_id', 'key_id']);
  select me, private.sign_in_id(), envelopes, private.time_of_age(age_ms)
  into fix.person_id, fix.source_id, fix.envelopes, fix.taken_at;
  return private.publish(fix, fix.source_id, private.lock_for_publishing(me), least(fix.taken_at, as_of)) - 'is_current';
end $$;
call private.expose('private.publish_sealed');

-- Narrows a sealed fix to the envelopes that this side can use: from its sender's key, for the partner's keys.
-- The server cannot reduce an exact envelope. So on an approximate side it drops one that says it is exact,
-- or that may have been sealed before the side became approximate.
create or replace function private.sealed_for_side(pair uuid, side private.share_sides, fix private.positions, earliest_at timestamptz)
returns private.positions language plpgsql set search_path = '' as $$
declare
  may_be_exact constant boolean := earliest_at < side.approximate_from and side.approximate_from <= private.now();
begin
  fix.from_key_id := (private.key_of(pair, fix.source_id)).id;
  fix.envelopes := private.envelopes_for(
    to_jsonb(array(
      select e from jsonb_array_elements(fix.envelopes) e
      where (e ->> 'pair_id')::uuid = pair and coalesce(e ->> 'precision' = side.precision_level, may_be_exact is not true))),
    array(select id from private.keys where pair_id = pair and person_id <> side.person_id and fix.from_key_id is not null));
  return fix;
end $$;

-- Notes that a side's fixes now come sealed, or readable, and erases what came in the other form.
create or replace function private.change_form(side private.share_sides, form text) returns void
language plpgsql set search_path = '' as $$
declare
  pair private.pairs;
begin
  update private.share_sides set sent_as = form where share_id = side.share_id and person_id = side.person_id;
  -- A first fix is not announced: a ping would tell someone who is not looking when the app was opened.
  if side.sent_as is null then return; end if;
  delete from private.positions where share_id = side.share_id and person_id = side.person_id;
  select p.* into pair from private.shares s join private.pairs p on p.id = s.pair_id where s.id = side.share_id;
  perform private.ping_moved(array[private.partner_in(pair, side.person_id)], array[pair.id]);
  perform private.ping_pair(pair.id);
end $$;

-- A key that has an envelope already keeps that one.
create or replace function private.with_envelopes(stored private.positions, more jsonb) returns private.positions
language plpgsql set search_path = '' as $$
begin
  stored.envelopes := private.envelopes_for(stored.envelopes || more, private.keys_in_share(stored.share_id));
  return stored;
end $$;

-- `point` and `note` are lists of `{key_id, data}` for both people's keys. One that is null stays as it is, so saving
-- a note keeps the partner's move. With `reseals`, the revision that the caller read, it passes the same point on to
-- new keys: it then does nothing if there was a change meanwhile, and leaves who set it.
create or replace function private.set_sealed_meeting(
  pair_id uuid, point jsonb default null, note jsonb default null, reseals uuid default null
) returns jsonb language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.caller();
  share private.shares;
  own_key uuid;
  meeting private.meeting_points;
begin
  if point is not null or note is null then perform private.check_envelopes('point', point, array['key_id']); end if;
  if note is not null then perform private.check_envelopes('note', note, array['key_id']); end if;
  share := private.lock_live_share(me, pair_id);
  perform private.hold_sign_in(me);
  own_key := (private.key_of(pair_id, private.sign_in_id())).id;
  if own_key is null then perform private.fail('key_required'); end if;
  select * into meeting from private.meeting_points where share_id = share.id and revision is not null;
  if reseals is not null and reseals is distinct from meeting.revision then return null; end if;
  if point is not null then
    meeting.point_from_key_id := own_key;
    meeting.point_envelopes := private.envelopes_for(point, private.keys_in_share(share.id));
    if reseals is null then meeting.set_by := me; end if;
  elsif meeting.share_id is null then
    perform private.fail('not_found');
  end if;
  if note is not null then
    meeting.note_from_key_id := own_key;
    meeting.note_envelopes := private.envelopes_for(note, private.keys_in_share(share.id));
  end if;
  delete from private.meeting_points where share_id = share.id;
  insert into private.meeting_points (
    share_id, set_by, revision, point_from_key_id, point_envelopes, note_from_key_id, note_envelopes)
  values (
    share.id, meeting.set_by, gen_random_uuid(),
    meeting.point_from_key_id, meeting.point_envelopes, meeting.note_from_key_id, meeting.note_envelopes);
  perform private.ping_pair(pair_id);
  return null;
end $$;
call private.expose('private.set_sealed_meeting');

create or replace function private.sealed_part_json(from_key_id uuid, envelopes jsonb) returns jsonb
language plpgsql strict set search_path = '' as $$
begin
  return jsonb_build_object(
    'from_key_id', from_key_id, 'data', private.own_envelope(envelopes),
    'key_ids', jsonb_path_query_array(envelopes, '$[*].key_id'));
end $$;

create or replace function private.sealed_meeting_json(share uuid, me uuid) returns jsonb
language plpgsql set search_path = '' as $$
begin
  return (
    select jsonb_build_object(
      'revision', revision, 'set_by_me', set_by = me,
      'point', private.sealed_part_json(point_from_key_id, point_envelopes),
      'note', private.sealed_part_json(note_from_key_id, note_envelopes))
    from private.meeting_points where share_id = share and revision is not null);
end $$;

-- A sign-out holds no pair's lock, so this skips rows that are locked. The sweep comes back for those.
-- A position stays when its last envelope goes, so that `with_envelopes` can give it to the reader's next key.
create or replace function private.erase_envelopes_without_key(share_ids uuid[]) returns void
language plpgsql set search_path = '' as $$
declare
  stored private.positions;
  meeting private.meeting_points;
  key_ids uuid[];
begin
  for stored in
    select * from private.positions p where share_id = any (share_ids) and private.names_ended_key(p.from_key_id, p.envelopes)
    for update skip locked
  loop
    key_ids := private.keys_in_share(stored.share_id);
    delete from private.positions
    where share_id = stored.share_id and person_id = stored.person_id and from_key_id <> all (key_ids);
    update private.positions set envelopes = private.envelopes_for(envelopes, key_ids)
    where share_id = stored.share_id and person_id = stored.person_id;
  end loop;
  for meeting in
    select * from private.meeting_points where share_id = any (share_ids) and (
      private.names_ended_key(point_from_key_id, point_envelopes) or private.names_ended_key(note_from_key_id, note_envelopes))
    for update skip locked
  loop
    key_ids := private.keys_in_share(meeting.share_id);
    delete from private.meeting_points where share_id = meeting.share_id and point_from_key_id <> all (key_ids);
    update private.meeting_points
    set point_envelopes = private.envelopes_for(point_envelopes, key_ids),
      note_envelopes = case when note_from_key_id = any (key_ids) then private.envelopes_for(note_envelopes, key_ids) end,
      note_from_key_id = case when note_from_key_id = any (key_ids) then note_from_key_id end
    where share_id = meeting.share_id;
  end loop;
end $$;

create or replace function private.names_ended_key(from_key_id uuid, envelopes jsonb) returns boolean
language plpgsql strict set search_path = '' as $$
begin
  return exists (
    select from unnest(from_key_id || array(select key_id from jsonb_to_recordset(envelopes) e (key_id uuid))) named
    where not exists (select from private.keys where id = named));
end $$;

-- schemas/99-privileges.sql 4aaf198b6276
-- PostgreSQL lets everyone run a new function, so every migration ends with this.
revoke all on all routines in schema private from public;
