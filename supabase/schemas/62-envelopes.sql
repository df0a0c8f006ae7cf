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
