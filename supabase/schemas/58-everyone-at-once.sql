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
