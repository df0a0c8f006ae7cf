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
