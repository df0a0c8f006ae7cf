create or replace function private.stop_share(pair_id uuid) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.caller();
begin
  perform private.lock_own_pair(me, pair_id);
  perform private.stop_pair(pair_id, me);
  return null;
end $$;
call private.expose('private.stop_share');

create or replace function private.unpair(pair_id uuid) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.caller();
begin
  perform private.end_pair(private.lock_own_pair(me, pair_id), me);
  return null;
end $$;
call private.expose('private.unpair');

create or replace function private.pause_share(pair_id uuid) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.caller();
  pair constant private.pairs := private.lock_own_pair(me, pair_id);
  share constant private.shares := private.share_of(pair.id);
  proposal constant private.proposals := private.open_proposal_of(pair.id);
begin
  if proposal.maker_id = me then perform private.refuse_proposal(proposal, me); end if;
  update private.share_sides set paused = true where share_id = share.id and person_id = me and not paused;
  if found then
    perform private.hide(share.id, person, private.now()) from unnest(array[pair.person_a, pair.person_b]) person;
    perform private.log_pair_event(pair.id, 'paused', me);
  end if;
  return null;
end $$;
call private.expose('private.pause_share');

create or replace function private.resume_share(pair_id uuid) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.caller();
  side private.share_sides;
begin
  perform private.lock_caller_and_pairs(me);
  side := private.side_of((private.share_of((private.own_pair(me, pair_id)).id)).id, me);
  if side.share_id is null then perform private.fail('not_shared'); end if;
  if not side.paused then return null; end if;
  if side.precision_level is not null then perform private.require_sender(me); end if;
  update private.share_sides set paused = paused and person_id <> me, fixes_from = private.now()
  where share_id = side.share_id;
  perform private.log_pair_event(pair_id, 'resumed', me);
  return null;
end $$;
call private.expose('private.resume_share');

create or replace function private.set_precision(pair_id uuid, precision_level text) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.caller();
  side private.share_sides;
  proposal private.proposals;
  changed boolean;
begin
  perform private.check_precision(precision_level);
  perform private.lock_caller_and_pairs(me);
  perform private.own_pair(me, pair_id);
  side := private.side_of((private.share_of(pair_id)).id, me);
  select * into proposal from private.open_proposal_of(pair_id) where maker_id = me;
  if side.share_id is null and proposal.id is null then perform private.fail('not_shared'); end if;
  if side.precision_level is null and proposal.maker_precision is null then return null; end if;
  perform private.check_argument('precision_level', precision_level is not null);
  if precision_level = 'exact' then perform private.require_sender(me); end if;
  -- An open yes follows along, or its acceptance would undo this choice.
  update private.proposals set maker_precision = precision_level
  where id = proposal.id and maker_precision <> precision_level;
  changed := found;
  if side.precision_level is not null then
    changed := private.change_precision(side.share_id, me, precision_level) or changed;
  end if;
  if changed then
    perform private.log_pair_event(pair_id, 'precision_changed', me, jsonb_build_object('precision', precision_level));
  end if;
  return null;
end $$;
call private.expose('private.set_precision');
