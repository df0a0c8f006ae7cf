-- Remembers a share that is about to be deleted, so that the app can say why it ended and offer the same again.
create or replace function private.remember_share(share private.shares, ended_at timestamptz, reason text, actor uuid)
returns void language plpgsql set search_path = '' as $$
declare
  ended_by uuid[] := array_remove(array[actor], null);
begin
  if reason = 'expired' and share.lasting then
    reason := 'not_kept';
    -- Two yeses can be a day apart. If neither person has confirmed since, both confirmations are missing.
    ended_by := array(
      select person_id from private.share_sides where share_id = share.id and keep_by < ended_at + interval '24 hours');
  end if;
  delete from private.last_shares where pair_id = share.pair_id;
  insert into private.last_shares (pair_id, ended_at, reason, ended_by, duration_s, lasting, located_ids, exact_ids)
  values (
    share.pair_id, ended_at, reason, ended_by, share.duration_s, share.lasting, private.located_in(share.id),
    array(select person_id from private.share_sides where share_id = share.id and precision_level = 'exact'));
end $$;

create or replace function private.last_share_json(pair uuid, me uuid) returns jsonb
language plpgsql set search_path = '' as $$
begin
  return (
    select jsonb_build_object(
      'ended_at', ended_at, 'reason', reason, 'by_me', me = any (ended_by),
      'duration_s', duration_s, 'direction', private.direction_for(me, located_ids), 'lasting', lasting,
      'my_precision', case when me = any (exact_ids) then 'exact' when me = any (located_ids) then 'approximate' end)
    from private.last_shares where pair_id = pair and not exists (select from private.shares where pair_id = pair));
end $$;
