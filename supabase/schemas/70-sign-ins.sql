-- A trigger, so that a sign-in is logged even if it never calls the API.
create or replace function private.on_sign_in() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  perform private.log_account_event(new.user_id, 'signed_in');
  perform private.plan_notice(new.user_id, 'signed_in', private.now());
  return null;
exception when others then
  -- Failing here would lock the person out, and so away from Stop.
  raise warning 'a sign-in could not be logged (%)', sqlstate;
  return null;
end $$;

create or replace trigger samen_sign_in after insert on auth.sessions
for each row execute function private.on_sign_in();

create or replace function private.on_sign_out() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  perform private.lock_all('sign_in', array[old.id]);
  delete from private.push_subscriptions where sign_in_id = old.id;
  -- When the whole account is going, there is no log left to write in.
  perform private.end_tracker(person_id) from private.trackers
  where sign_in_id = old.id and exists (select from auth.users where id = old.user_id);
  perform private.ping(old.user_id);
  return null;
end $$;

create or replace trigger samen_sign_out after delete on auth.sessions
for each row execute function private.on_sign_out();

-- Whoever knew the old password may have linked the tracker.
create or replace function private.on_password_change() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  perform private.end_tracker(new.id);
  return null;
end $$;

create or replace trigger samen_password_change after update on auth.users
for each row when (old.encrypted_password is distinct from new.encrypted_password)
execute function private.on_password_change();

create or replace function private.sign_ins_json(me uuid) returns jsonb
language plpgsql set search_path = '' as $$
declare
  sender constant uuid := private.sender_of(me);
begin
  return to_jsonb(array(
    select jsonb_build_object('id', id, 'user_agent', user_agent, 'created_at', created_at,
      'this_device', id = private.sign_in_id(), 'is_sender', id is not distinct from sender,
      'gets_push', exists (select from private.push_subscriptions where sign_in_id = s.id))
    from auth.sessions s where user_id = me order by created_at desc));
end $$;

create or replace function private.list_sign_ins() returns jsonb
language plpgsql security definer set search_path = '' as $$
begin
  return private.sign_ins_json(private.caller());
end $$;
call private.expose('private.list_sign_ins');

-- What an ended sender last sent says where that device is, and its owner no longer vouches for it.
create or replace function private.end_sign_in(sign_in_id uuid) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.caller();
begin
  perform private.check_argument('sign_in_id', sign_in_id is not null);
  perform private.lock_caller_and_pairs(me);
  if private.sender_of(me) = sign_in_id then
    delete from private.positions where (share_id, person_id) in (
      select share_id, person_id from private.share_sides where person_id = me);
  end if;
  delete from auth.sessions where id = sign_in_id and user_id = me;
  if not found then perform private.fail('not_found'); end if;
  perform private.log_account_event(me, 'sign_in_ended');
  return null;
end $$;
call private.expose('private.end_sign_in');
