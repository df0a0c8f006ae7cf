-- A ping carries no state: Realtime checks permission only at the join, and keeps messages for days.
create or replace function private.ping(person uuid) returns void
language plpgsql set search_path = '' as $$
begin
  perform realtime.send('{}', 'changed', 'user:' || person, true);
end $$;

-- Tells each viewer to read the pair at the same place in the other list.
create or replace function private.ping_moved(viewers uuid[], pair_ids uuid[]) returns void
language plpgsql set search_path = '' as $$
begin
  perform realtime.send(jsonb_build_object('pair_id', pair), 'moved', 'user:' || viewer, true)
  from unnest(viewers, pair_ids) told (viewer, pair);
end $$;

create or replace function private.ping_pair(pair_id uuid) returns void
language plpgsql set search_path = '' as $$
begin
  perform private.ping(person_a), private.ping(person_b) from private.pairs where id = pair_id;
end $$;

create or replace function private.log_pair_event(
  pair_id uuid, kind text, actor_id uuid, detail jsonb default '{}',
  at timestamptz default null, until timestamptz default null
) returns bigint language plpgsql set search_path = '' as $$
declare
  event_id bigint;
begin
  insert into private.events (pair_id, kind, actor_id, detail, at, until)
  values (pair_id, kind, actor_id, detail, coalesce(at, private.now()), until)
  returning id into event_id;
  perform private.ping_pair(pair_id);
  return event_id;
end $$;

create or replace function private.log_account_event(person uuid, kind text, detail jsonb default '{}')
returns bigint language plpgsql set search_path = '' as $$
declare
  event_id bigint;
begin
  insert into private.events (account_id, kind, actor_id, detail, at)
  values (person, kind, person, detail, private.now())
  returning id into event_id;
  perform private.ping(person);
  return event_id;
end $$;

-- Only a look's `until` may change, and a line goes only with the pair or account it belongs to.
create or replace function private.keep_log_append_only() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  if tg_op = 'UPDATE' and old.kind = 'looked' and to_jsonb(new) - 'until' = to_jsonb(old) - 'until' then
    return new;
  end if;
  if tg_op = 'DELETE'
    and not exists (select from private.pairs where id = old.pair_id)
    and not exists (select from auth.users where id = old.account_id)
  then
    return old;
  end if;
  raise exception 'the log is append-only';
end $$;

create or replace trigger append_only before update or delete on private.events
for each row execute function private.keep_log_append_only();
create or replace trigger never_truncated before truncate on private.events
execute function private.keep_log_append_only();

-- An open look is stored with the time at which it would run out. It is shown up to its last renewal.
create or replace function private.event_json(event private.events) returns jsonb
language plpgsql set search_path = '' as $$
declare
  renewed_at timestamptz;
begin
  if event.until > private.now() then
    select l.touched_at into renewed_at from private.shares s join private.looks l on l.share_id = s.id
    where s.pair_id = event.pair_id and l.event_id = event.id and private.is_open(l);
  end if;
  return to_jsonb(event) - 'pair_id' - 'account_id'
    || jsonb_build_object('until', coalesce(renewed_at, event.until), 'ongoing', renewed_at is not null);
end $$;

-- Compared as rows, so that only the log's own index fits. With `=` the planner may walk through every log by id.
create or replace function private.list_events(
  pair_id uuid default null, before_id bigint default null, max_count integer default 50
) returns jsonb language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.caller();
  below constant bigint := coalesce(before_id, 9223372036854775807);
  page_size constant integer := least(max_count, 200);
begin
  perform private.check_argument('max_count', max_count >= 1);
  if pair_id is null then
    return to_jsonb(array(
      select private.event_json(e) from private.events e
      where (e.account_id, e.id) < (me, below) and e.account_id >= me order by e.account_id desc, e.id desc limit page_size));
  end if;
  perform private.lock_own_pair(me, pair_id);
  return to_jsonb(array(
    select private.event_json(e) from private.events e
    where (e.pair_id, e.id) < (list_events.pair_id, below) and e.pair_id >= list_events.pair_id
    order by e.pair_id desc, e.id desc limit page_size));
end $$;
call private.expose('private.list_events');
