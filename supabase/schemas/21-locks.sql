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
