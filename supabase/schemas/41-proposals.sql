-- The precision that goes with a yes: required from someone who is located, ignored otherwise.
create or replace function private.precision_for(me uuid, located_ids uuid[], precision_level text) returns text
language plpgsql set search_path = '' as $$
begin
  if me <> all (located_ids) then return null; end if;
  perform private.check_argument('precision_level', precision_level is not null);
  return precision_level;
end $$;

create or replace function private.log_yes(proposal private.proposals, kind text, actor uuid, actor_precision text)
returns void language plpgsql set search_path = '' as $$
begin
  perform private.log_pair_event(proposal.pair_id, kind, actor, jsonb_build_object(
    'duration_s', proposal.duration_s, 'located_ids', proposal.located_ids, 'precision', actor_precision));
end $$;

-- The first yes.
create or replace function private.make_proposal(
  pair uuid, me uuid, duration_s integer, located_ids uuid[], precision_level text
) returns uuid language plpgsql set search_path = '' as $$
declare
  my_precision constant text := private.precision_for(me, located_ids, precision_level);
  moment constant timestamptz := private.now();
  proposal private.proposals;
begin
  if my_precision is not null then perform private.require_sender(me); end if;
  if (
    select count(*) from private.proposals
    where pair_id = pair and maker_id = me and created_at > moment - interval '1 hour'
  ) >= 20 then
    perform private.fail('too_many');
  end if;
  perform private.close_proposal(private.open_proposal_of(pair), 'replaced', me);
  insert into private.proposals (pair_id, maker_id, duration_s, located_ids, maker_precision, created_at, expires_at)
  values (pair, me, duration_s, located_ids, my_precision, moment,
    moment + make_interval(secs => least(greatest(duration_s, 15 * 60), 24 * 3600)))
  returning * into proposal;
  perform private.log_yes(proposal, 'proposed', me, my_precision);
  perform private.plan_notice(private.partner_in(p, me), 'proposed', moment, pair, proposal.id)
  from private.pairs p where p.id = pair;
  return proposal.id;
end $$;

-- The second yes: the only place where a share starts or is renewed.
create or replace function private.accept_proposal(proposal private.proposals, me uuid, precision_level text)
returns void language plpgsql set search_path = '' as $$
declare
  my_precision constant text := private.precision_for(me, proposal.located_ids, precision_level);
  moment constant timestamptz := private.now();
  share uuid;
begin
  if proposal.maker_id = me then perform private.fail('own_proposal'); end if;
  if my_precision is not null then perform private.require_sender(me); end if;
  update private.proposals set outcome = 'accepted' where id = proposal.id;
  insert into private.shares (pair_id, started_at, ends_at)
  values (proposal.pair_id, moment, moment + make_interval(secs => proposal.duration_s))
  on conflict (pair_id) do update set ends_at = excluded.ends_at
  returning id into share;
  insert into private.share_sides (share_id, person_id, fixes_from)
  values (share, me, moment), (share, proposal.maker_id, moment)
  on conflict do nothing;
  perform private.change_precision(share, me, my_precision);
  perform private.change_precision(share, proposal.maker_id, proposal.maker_precision);
  perform private.plan_share_notices(private.share_of(proposal.pair_id), proposal.maker_id);
  perform private.log_yes(proposal, 'accepted', me, my_precision);
end $$;

create or replace function private.own_proposal(me uuid, proposal_id uuid) returns private.proposals
language plpgsql set search_path = '' as $$
declare
  proposal private.proposals;
begin
  perform private.check_argument('proposal_id', proposal_id is not null);
  select p.* into proposal from private.proposals p join private.pairs pair on pair.id = p.pair_id
  where p.id = proposal_id and me in (pair.person_a, pair.person_b);
  if not found then perform private.fail('not_found'); end if;
  return proposal;
end $$;

create or replace function private.propose_share(
  pair_id uuid, duration_s integer, precision_level text, direction text default 'both'
) returns jsonb language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.caller();
  pair private.pairs;
  located uuid[];
  standing private.proposals;
begin
  perform private.check_terms(duration_s, direction), private.check_precision(precision_level);
  perform private.lock_caller_and_pairs(me);
  pair := private.own_pair(me, pair_id);
  if pair.ended_at is not null then perform private.fail('not_found'); end if;
  located := private.located_ids(pair, me, direction);
  standing := private.open_proposal_of(pair.id);
  if standing.maker_id <> me and standing.duration_s = duration_s and standing.located_ids = located then
    perform private.accept_proposal(standing, me, precision_level);
    return jsonb_build_object('proposal_id', standing.id, 'accepted', true);
  end if;
  -- Nobody may ask to see without being seen, except to renew what was offered to them.
  perform private.check_argument('direction',
    direction <> 'theirs' or private.located_in((private.share_of(pair.id)).id) = located);
  return jsonb_build_object(
    'proposal_id', private.make_proposal(pair.id, me, duration_s, located, precision_level), 'accepted', false);
end $$;
call private.expose('private.propose_share');

create or replace function private.accept_share(proposal_id uuid, precision_level text) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.caller();
  proposal private.proposals;
begin
  perform private.check_precision(precision_level);
  perform private.lock_caller_and_pairs(me);
  proposal := private.own_proposal(me, proposal_id);
  if proposal.outcome = 'accepted' and proposal.maker_id <> me then return null; end if;
  if proposal.outcome is not null then perform private.fail('not_found'); end if;
  perform private.accept_proposal(proposal, me, precision_level);
  return null;
end $$;
call private.expose('private.accept_share');

create or replace function private.decline_share(proposal_id uuid) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  me constant uuid := private.caller();
  proposal private.proposals;
begin
  perform private.lock_own_pair(me, (private.own_proposal(me, proposal_id)).pair_id);
  proposal := private.own_proposal(me, proposal_id);
  if proposal.outcome is not null then perform private.fail('not_found'); end if;
  perform private.refuse_proposal(proposal, me);
  return null;
end $$;
call private.expose('private.decline_share');
