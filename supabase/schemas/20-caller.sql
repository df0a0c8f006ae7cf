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
