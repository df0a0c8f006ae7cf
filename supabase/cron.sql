-- The timers that the local server runs itself, for pg_cron and pg_net. Running this again replaces them.
--   psql "$DB_URL" -v supabase_url=https://PROJECT.supabase.co -f supabase/cron.sql
\set ON_ERROR_STOP on

select cron.schedule('samen-sweep', '* * * * *', 'select private.sweep()');

select cron.schedule('samen-outbox', '10 seconds', format(
  'select net.http_post(url := %L, timeout_milliseconds := 30000) where private.outbox_has_work()',
  :'supabase_url' || '/functions/v1/notify'));

-- pg_cron keeps a row for every run, for ever.
select cron.schedule('samen-cron-history', '0 3 * * *',
  $$delete from cron.job_run_details where end_time < now() - interval '2 days'$$);
