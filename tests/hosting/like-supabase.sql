-- Turns a database with Auth's tables and the prelude into one with hosted Supabase's rights.
-- Migrations run there as a role that is no superuser and does not own `auth` or `realtime`.
create role samen_migrator login createrole bypassrls in role anon, authenticated, service_role;
select format('grant all on database %I to samen_migrator', current_database()) \gexec
drop schema supabase_migrations cascade;

grant usage, create on schema public to samen_migrator;
grant usage on schema auth, realtime to samen_migrator;
grant all on all tables in schema auth to samen_migrator;
grant execute on all functions in schema realtime to samen_migrator;
-- Supabase lets it manage this table's policies through its own extension. Plain Postgres needs ownership.
alter table realtime.messages owner to samen_migrator;

-- Whatever it makes in `public` is open to every client, until that is revoked.
alter default privileges for role samen_migrator in schema public grant all on tables to anon, authenticated, service_role;
alter default privileges for role samen_migrator in schema public grant all on functions to anon, authenticated, service_role;

-- Stand-ins for pg_cron and pg_net, which record what they are asked.
create schema cron authorization samen_migrator;
create schema net authorization samen_migrator;
set role samen_migrator;
create table cron.job (jobname text primary key, command text);
create table cron.job_run_details (end_time timestamptz);
create table net.requests (url text);
create function cron.schedule(job_name text, schedule text, command text) returns void language sql
  as 'insert into cron.job values (job_name, command)';
create function net.http_post(url text, timeout_milliseconds integer) returns void language sql
  as 'insert into net.requests values (url)';
