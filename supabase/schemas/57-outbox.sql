-- For the `notify` function. Claiming waits for no lock, so it can never hold up a Stop.

-- Lets a scheduler skip the call, which a hosted plan counts. The first call makes the server's keys.
create or replace function private.outbox_has_work() returns boolean
language plpgsql set search_path = '' as $$
declare
  moment constant timestamptz := private.now();
begin
  return exists (select from private.notices where not is_queued and due_at <= moment)
    or exists (select from private.outbox where next_try_at <= moment)
    or not exists (select from private.push_keys);
end $$;

create or replace function private.queue_notice(notice private.notices, by_mail boolean) returns void
language plpgsql set search_path = '' as $$
begin
  update private.notices set is_queued = true where id = notice.id;
  -- One confirmation for several people plans the same notices in each share. They name nobody, so one is enough.
  if notice.kind in ('weekly', 'monthly', 'unconfirmed') and exists (
    select from private.notices twin
    where (person_id, kind, due_at) = (notice.person_id, notice.kind, notice.due_at) and id <> notice.id
      and is_queued and private.is_still_news(twin)
  ) then
    return;
  end if;
  insert into private.outbox (notice_id, sign_in_id, next_try_at)
  select notice.id, sign_in_id, notice.due_at from private.push_subscriptions
  where person_id = notice.person_id and (notice.is_reminder or created_at < notice.due_at)
    and sign_in_id is distinct from notice.subject_id
  for key share skip locked;
  if not notice.is_reminder then return; end if;
  if by_mail then insert into private.outbox (notice_id, next_try_at) values (notice.id, notice.due_at); end if;
  perform private.ping(notice.person_id);
end $$;

-- A reminder names nobody: a partner chooses their own name, and could make it say something else.
create or replace function private.message_json(message private.outbox, notice private.notices) returns jsonb
language plpgsql set search_path = '' as $$
begin
  return jsonb_build_object(
    'id', message.id,
    'kind', notice.kind,
    'pair_id', notice.pair_id,
    'locale', (select locale from private.profiles where id = notice.person_id),
    'partner_name', (
      select display_name from private.pairs pair
      join private.profiles p on p.id = private.partner_in(pair, notice.person_id)
      where pair.id = notice.pair_id and not notice.is_reminder and notice.kind <> 'unconfirmed'),
    'tracker', notice.is_reminder and exists (
      select from private.trackers where person_id = notice.person_id and expires_at > private.now()),
    'email', (select email from auth.users where id = notice.person_id and message.sign_in_id is null),
    'subscription', (
      select jsonb_build_object('endpoint', endpoint, 'keys', jsonb_build_object('p256dh', p256dh, 'auth', auth))
      from private.push_subscriptions where sign_in_id = message.sign_in_id));
end $$;

-- A claim also sets the next try, so a sender that fails or dies needs to report nothing.
-- The waits double from a minute, and the eleventh and last try comes after about 17 hours.
create or replace function private.claim_messages(by_mail boolean) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  moment constant timestamptz := private.now();
  notice private.notices;
  message private.outbox;
  claimed jsonb := '[]';
begin
  for notice in
    select * from private.notices where not is_queued and due_at <= moment
    order by due_at limit 200 for no key update skip locked
  loop
    perform private.queue_notice(notice, by_mail);
  end loop;
  for message in
    select * from private.outbox where next_try_at <= moment order by next_try_at limit 20 for update skip locked
  loop
    select * into notice from private.notices where id = message.notice_id;
    if message.tries < 11 and private.is_still_news(notice) then
      update private.outbox set tries = tries + 1, next_try_at = moment + make_interval(secs => 60 * 2 ^ tries)
      where id = message.id;
      claimed := claimed || private.message_json(message, notice);
    else
      delete from private.outbox where id = message.id;
    end if;
  end loop;
  return claimed;
end $$;
call private.expose('private.claim_messages', 'service_role');

create or replace function private.finish_message(message_id uuid, dead_endpoint text default null) returns jsonb
language plpgsql security definer set search_path = '' as $$
begin
  -- By its endpoint too, because the device may have subscribed again since the claim.
  delete from private.push_subscriptions
  where endpoint = dead_endpoint and sign_in_id = (select sign_in_id from private.outbox where id = message_id);
  delete from private.outbox where id = message_id;
  return null;
end $$;
call private.expose('private.finish_message', 'service_role');
