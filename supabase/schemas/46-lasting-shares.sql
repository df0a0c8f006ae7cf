-- A lasting share runs until one of the two stops it. So that a forgotten phone does not go on for ever,
-- each person it locates has a date by which to confirm, and its `ends_at` is the earlier of those dates.

create or replace function private.confirmation_period() returns interval
language plpgsql immutable set search_path = '' as $$
begin
  return interval '2160 hours';
end $$;

-- After the second yes, also of a renewal, which can make a share lasting or ordinary.
-- Each yes counts as a confirmation, from when it arrived.
create or replace function private.set_keep_dates(share uuid, proposal private.proposals, accepted_at timestamptz)
returns void language plpgsql set search_path = '' as $$
begin
  update private.share_sides
  set keep_by = case when proposal.lasting and precision_level is not null then greatest(keep_by,
    case person_id when proposal.maker_id then proposal.created_at else accepted_at end + private.confirmation_period()) end
  where share_id = share;
  if proposal.lasting then perform private.apply_keep_dates(share); end if;
end $$;

create or replace function private.apply_keep_dates(share uuid) returns void
language plpgsql set search_path = '' as $$
begin
  update private.shares set ends_at = (select min(keep_by) from private.share_sides where share_id = share) where id = share;
  -- A key follows its owner's own date, so no partner can prolong it. One that has run out stays so.
  update private.trackers t set expires_at = side.keep_by from private.share_sides side
  where side.share_id = share and t.person_id = side.person_id and t.expires_at > private.now() and t.expires_at < side.keep_by;
end $$;

-- It never takes a vacant sender role: one tap for all people must not switch on another device.
-- It leaves `agreed_at` alone, so a Stop for one of those people that arrives late still wins.
create or replace function private.keep_sharing(pair_ids uuid[], tapped_at timestamptz default null) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.caller();
  named constant uuid[] := private.own_pairs_among(me, pair_ids);
  moment timestamptz;
  share private.shares;
begin
  perform private.lock_caller_and_pairs(me);
  perform private.refuse_if_overtaken(
    me, tapped_at, array(select private.partner_in(pair, me) from private.pairs pair where id = any (named)));
  if private.sender_of(me) is distinct from private.sign_in_id() then perform private.fail('not_sender'); end if;
  moment := private.now();
  for share in select * from private.shares where pair_id = any (named) loop
    -- A repeat within a minute changes nothing, which also bounds what a script can write in the partner's log.
    update private.share_sides set keep_by = moment + private.confirmation_period(), kept_at = moment
    where share_id = share.id and person_id = me and keep_by is not null
      and (kept_at between moment - interval '1 minute' and moment) is not true;
    continue when not found;
    perform private.apply_keep_dates(share.id);
    perform private.plan_lasting_notices(share, me), private.plan_kept_reminder(me);
    perform private.log_pair_event(share.pair_id, 'kept', me, at => moment);
  end loop;
  return null;
end $$;
call private.expose('private.keep_sharing');

-- Someone else may have tapped the yes or the confirmation. The reminder names no pair or share, so nothing cancels it.
-- One that is still 8 hours off is as hard to foresee as a new one, and serves for this tap too.
create or replace function private.plan_kept_reminder(person uuid) returns void
language plpgsql set search_path = '' as $$
declare
  moment constant timestamptz := private.now();
begin
  if not exists (
    select from private.notices
    where person_id = person and kind = 'kept' and due_at between moment + interval '8 hours' and moment + interval '24 hours'
  ) then
    perform private.plan_notice(person, 'kept', private.unforeseeable_moment());
  end if;
end $$;

-- What one located person is told until their own date: a reminder a week after they confirmed and
-- every 30 days from then on, and a last call to confirm. The partner's confirmations move none of these.
create or replace function private.plan_lasting_notices(share private.shares, person uuid) returns void
language plpgsql set search_path = '' as $$
declare
  keep_by constant timestamptz := (private.side_of(share.id, person)).keep_by;
  first_at constant timestamptz := greatest(share.started_at, keep_by - private.confirmation_period()) + interval '168 hours';
begin
  delete from private.notices
  where person_id = person and subject_id = share.id and (kind = 'unconfirmed' or is_reminder and due_at > private.now());
  perform private.plan_notice(person, case due_at when first_at then 'weekly' else 'monthly' end, due_at, share.pair_id, share.id)
  from generate_series(first_at, keep_by, interval '720 hours') due_at;
  share.ends_at := keep_by;
  perform private.plan_notice(person, 'unconfirmed', private.warn_at(share), share.pair_id, share.id);
end $$;
