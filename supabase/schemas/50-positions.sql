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
