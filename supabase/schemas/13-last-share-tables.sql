-- The terms of a pair's latest ended share, and why it ended. It holds nothing that the pair's log does not.
create table private.last_shares (
  pair_id uuid primary key references private.pairs on delete cascade,
  ended_at timestamptz not null,
  reason text not null check (reason in ('stopped', 'expired', 'not_kept', 'unpaired', 'restored')),
  -- Who ended it, or whose confirmation was missing.
  ended_by uuid[] not null,
  duration_s integer not null,
  lasting boolean not null,
  located_ids uuid[] not null,
  -- Those of them whose precision was `exact` at the end.
  exact_ids uuid[] not null
);

alter table private.last_shares enable row level security;
