-- Runs each minute and erases what is already unreadable. No access rule depends on it.
-- It waits for no lock: what is busy now is swept next time.
create or replace function private.sweep() returns void
language plpgsql set search_path = '' as $$
declare
  moment constant timestamptz := private.now();
  oldest_fix constant timestamptz := private.oldest_readable_fix();
  pair uuid;
begin
  for pair in
    select pair_id from private.shares where ends_at <= moment
    union select pair_id from private.proposals where outcome is null and expires_at <= moment
    -- Each lock takes a slot in a table of fixed size.
    limit 1000
  loop
    if private.try_lock('pair', pair) then perform private.settle(pair); end if;
  end loop;
  delete from private.positions where (share_id, person_id) in (
    select share_id, person_id from private.positions where taken_at <= oldest_fix for update skip locked);
  delete from private.invitations where id in (
    select id from private.invitations where expires_at <= moment for update skip locked);
  delete from private.proposals where id in (
    select id from private.proposals
    where outcome is not null and expires_at <= moment - interval '24 hours' for update skip locked);
  delete from private.trackers where person_id in (
    select person_id from private.trackers where expires_at <= moment for update skip locked);
  -- A reminder stays in the app for 30 days. Other notices go once nothing is left to send.
  delete from private.notices where id in (
    select id from private.notices n
    where due_at <= moment - interval '30 days'
      or is_queued and not is_reminder and not exists (select from private.outbox where notice_id = n.id)
    for update skip locked);
end $$;
