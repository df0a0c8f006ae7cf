import { rmSync } from 'node:fs';
import { SignJWT } from 'jose';
import { query } from '../../supabase/local/database/database.ts';
import { openDatabase } from '../../supabase/local/database/open.ts';
import { loadSecret } from '../../supabase/local/database/secrets.ts';
import { parseSettings } from '../../supabase/local/settings.ts';
import { addEndedPairs } from '../db/helpers/past.ts';
import { copyEmptyDatabase, createPostgresDatabase, temporaryFolder } from '../support/server.ts';

export type Size = { pairs: number; events?: number; linesOfFirst?: number; endedPairsOfLast?: number };
export type Backend = 'embedded' | 'Postgres';
export type Member = Awaited<ReturnType<typeof member>>;
export type Couple = { pair_id: string; sender: Member; viewer: Member };

/** Accounts are made in SQL, because bcrypt would take a quarter of an hour for 10,000 of them. */
const seeding = (pairs: number, events: number) => `do $$
declare
  people uuid[];
  pair private.pairs;
begin
  for n in 1..${pairs} loop
    people := array[gen_random_uuid(), gen_random_uuid()];
    insert into auth.users (id, email) select id, id || '@example.com' from unnest(people) id;
    insert into auth.sessions (id, user_id, created_at) select id, id, now() from unnest(people) id;
    insert into private.profiles (id, display_name, locale, offset_north_m, offset_east_m, created_at)
    select id, 'Person ' || n, 'en', 0, 0, now() from unnest(people) id;
    pair := private.pair_up(people[1], people[2]);
    perform set_config('request.jwt.claims', jsonb_build_object('sub', people[1], 'session_id', people[1])::text, true);
    perform private.make_proposal(pair.id, people[1], 86400, false, people, 'exact');
    perform set_config('request.jwt.claims', jsonb_build_object('sub', people[2], 'session_id', people[2])::text, true);
    perform private.accept_proposal(private.open_proposal_of(pair.id), people[2], false, 'exact');
  end loop;
  delete from private.notices where due_at <= private.now();
  -- Interleaved, as in a log that has grown over time.
  insert into private.events (pair_id, kind, actor_id, at, until)
  select p.id, 'looked', p.person_a, now(), now()
  from generate_series(1, (${events} - (select count(*) from private.events)) / ${pairs}) round, private.pairs p order by round;
end $$`;

async function member(id: string, secret: string) {
  const claims = { sub: id, session_id: id, role: 'authenticated' as const, exp: Math.floor(Date.now() / 1000) + 3600 };
  return {
    id,
    claims,
    token: await new SignJWT(claims).setProtectedHeader({ alg: 'HS256' }).sign(Buffer.from(secret)),
  };
}

/** A new database, open in this process, in which every pair is sharing. */
export async function seedDatabase(backend: Backend, size: Size) {
  const { pairs, events = 0, linesOfFirst = 0, endedPairsOfLast = 0 } = size;
  const dataDir = temporaryFolder();
  const postgres = backend === 'Postgres' ? await createPostgresDatabase(process.env.TEST_DATABASE_URL!) : undefined;
  if (!postgres) await copyEmptyDatabase(dataDir);
  const flags = ['--data', dataDir];
  const env = { DATABASE_URL: postgres?.url ?? '', SMTP_URL: '' };

  const { pool, close } = await openDatabase(parseSettings(flags, env), () => {});
  await query(pool, seeding(pairs, events));
  // Half in the first pair's log, and half in its sender's own.
  await query(
    pool,
    `insert into private.events (pair_id, account_id, kind, actor_id, at)
     select case n % 2 when 0 then id end, case n % 2 when 1 then person_a end,
       case n % 2 when 0 then 'paused' else 'signed_in' end, person_a, now() - interval '1 day'
     from (select * from private.pairs order by id limit 1) pair, generate_series(1, $1) n`,
    [linesOfFirst],
  );
  const secret = await loadSecret(pool, 'jwt');
  const couples: Couple[] = [];
  for (const { id, person_a, person_b } of await query(pool, 'select * from private.pairs order by id')) {
    couples.push({ pair_id: id, sender: await member(person_a, secret), viewer: await member(person_b, secret) });
  }
  await addEndedPairs({ sql: (...statement) => query(pool, ...statement) }, couples.at(-1)!.viewer, endedPairsOfLast);
  await query(pool, 'vacuum analyze');
  async function remove() {
    await postgres?.drop();
    rmSync(dataDir, { recursive: true });
  }
  return { flags, env, pool, couples, close, remove };
}
