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
