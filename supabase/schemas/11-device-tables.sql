-- Rows here end with their sign-in, through `private.on_sign_out`: `auth.sessions` is not ours to reference.
create table private.trackers (
  person_id uuid primary key references private.profiles on delete cascade,
  sign_in_id uuid not null unique,
  key_hash bytea not null unique,
  expires_at timestamptz not null,
  last_used_at timestamptz
);

create table private.push_subscriptions (
  sign_in_id uuid primary key,
  person_id uuid not null references private.profiles on delete cascade,
  endpoint text not null,
  p256dh text not null,
  auth text not null,
  created_at timestamptz not null
);
create index push_subscriptions_by_person on private.push_subscriptions (person_id);

alter table private.trackers enable row level security;
alter table private.push_subscriptions enable row level security;
