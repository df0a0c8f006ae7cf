create or replace function private.close_proposal(
  proposal private.proposals, closed_as text, actor uuid, closed_at timestamptz default null
) returns void language plpgsql set search_path = '' as $$
begin
  if proposal.id is null then return; end if;
  update private.proposals set outcome = closed_as where id = proposal.id;
  perform private.log_pair_event(proposal.pair_id, closed_as, actor, at => closed_at);
end $$;

create or replace function private.refuse_proposal(proposal private.proposals, actor uuid) returns void
language plpgsql set search_path = '' as $$
begin
  perform private.close_proposal(
    proposal, case proposal.maker_id when actor then 'withdrawn' else 'declined' end, actor);
end $$;

-- Returns the detail for the log line: how long the share lasted and how often each looked.
create or replace function private.end_share(share private.shares, ended_at timestamptz) returns jsonb
language plpgsql set search_path = '' as $$
declare
  look_counts jsonb;
begin
  if share.id is null then return '{}'; end if;
  select jsonb_object_agg(s.person_id, coalesce(l.look_count, 0)) into look_counts
  from private.share_sides s
  left join private.looks l on l.share_id = s.share_id and l.viewer_id = s.person_id
  where s.share_id = share.id;
  perform private.hide(share.id, person_id, ended_at) from private.share_sides where share_id = share.id;
  perform private.drop_planned_notices(share);
  delete from private.shares where id = share.id;
  return jsonb_build_object('receipt', jsonb_build_object(
    'lasted_s', round(extract(epoch from ended_at - share.started_at)), 'looks', look_counts));
end $$;

create or replace function private.stop_pair(pair uuid, actor uuid) returns void
language plpgsql set search_path = '' as $$
declare
  share constant private.shares := private.share_of(pair);
begin
  perform private.refuse_proposal(private.open_proposal_of(pair), actor);
  if share.id is not null then
    perform private.log_pair_event(pair, 'stopped', actor, private.end_share(share, private.now()));
  end if;
end $$;

create or replace function private.end_pair(pair private.pairs, actor uuid) returns void
language plpgsql set search_path = '' as $$
begin
  if pair.ended_at is not null then return; end if;
  perform private.refuse_proposal(private.open_proposal_of(pair.id), actor);
  update private.pairs set ended_at = private.now() where id = pair.id;
  perform private.log_pair_event(
    pair.id, 'unpaired', actor, private.end_share(private.share_of(pair.id), private.now()));
end $$;

-- Records what time alone has ended, dated when it happened. The caller holds the pair's lock.
create or replace function private.settle(pair uuid) returns void
language plpgsql set search_path = '' as $$
declare
  moment constant timestamptz := private.now();
  share constant private.shares := private.share_of(pair);
  proposal private.proposals := private.open_proposal_of(pair);
begin
  if proposal.expires_at <= least(moment, share.ends_at) then
    perform private.close_proposal(proposal, 'lapsed', null, proposal.expires_at);
    proposal := null;
  end if;
  if share.ends_at <= moment then
    -- Outliving the share would turn these into a one-way request, or lift the maker's pause.
    if proposal.maker_id <> all (proposal.located_ids) or (private.side_of(share.id, proposal.maker_id)).paused then
      proposal.expires_at := share.ends_at;
    end if;
    perform private.log_pair_event(pair, 'expired', null, private.end_share(share, share.ends_at), share.ends_at);
    if proposal.expires_at <= moment then
      perform private.close_proposal(proposal, 'lapsed', null, proposal.expires_at);
    end if;
  end if;
end $$;

create or replace function private.is_due(pair uuid) returns boolean
language plpgsql set search_path = '' as $$
declare
  moment constant timestamptz := private.now();
begin
  return exists (select from private.shares where pair_id = pair and ends_at <= moment)
    or exists (select from private.proposals where pair_id = pair and outcome is null and expires_at <= moment);
end $$;
