// A long past, written in SQL because the limits would not let a test live through it.
import type { Person } from '../../support/people.ts';
import type { PairArgument } from './scenes.ts';

type Database = { sql: (text: string, values: unknown[]) => Promise<Record<string, unknown>[]> };

/** Lines from a week ago: in a pair's log, or else in the person's own. */
export async function addLines({ sql }: Database, who: Person, count: number, pair?: PairArgument) {
  await sql(
    `insert into private.events (pair_id, account_id, kind, actor_id, at)
     select $1, $2, $3, $4, private.now() - interval '7 days' from generate_series(1, $5)`,
    [pair?.pair_id, pair ? null : who.id, pair ? 'paused' : 'signed_in', who.id, count],
  );
}

/** Pairs with "Former 1", "Former 2" and so on, which ended in that order, two at each moment. */
export async function addEndedPairs({ sql }: Database, who: Pick<Person, 'id'>, count: number, ago = '7 days') {
  await sql(
    `with made as (
       insert into private.pairs (id, person_a, person_b, match_code, created_at, ended_at, last_name_a, last_name_b)
       select (lpad(to_hex(n), 8, '0') || right($1::uuid::text, 28))::uuid, least(other, $1), greatest(other, $1), '000000',
         at, at, 'Former ' || n, 'Former ' || n
       from generate_series(1, $2) n, md5(n::text) hash, cast(hash as uuid) other,
         cast((select private.now()) - $3::interval + n / 2 * interval '1 millisecond' as timestamptz) at
       returning id, ended_at)
     insert into private.events (pair_id, kind, actor_id, at) select id, 'unpaired', $1, ended_at from made`,
    [who.id, count, ago],
  );
}
