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
