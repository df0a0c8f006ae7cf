-- A person may listen on their own topic. With no INSERT policy, only the database can send.
drop policy if exists samen_own_topic on realtime.messages;
create policy samen_own_topic on realtime.messages for select to authenticated
using (extension = 'broadcast' and (select realtime.topic()) = 'user:' || ((select auth.jwt()) ->> 'sub'));
