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
