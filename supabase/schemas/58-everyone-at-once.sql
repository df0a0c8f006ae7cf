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
