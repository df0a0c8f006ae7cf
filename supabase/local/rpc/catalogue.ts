import type { Pool } from 'pg';
import { query } from '../database/database.ts';

export interface ApiFunction {
  name: string;
  parameters: { name: string; type: string; required: boolean }[];
}

/** The functions that a role may call. The database's grants decide, not a list here. */
export async function loadCatalogue(pool: Pool, role: string): Promise<Map<string, ApiFunction>> {
  const functions = await query<ApiFunction>(
    pool,
    `select proname as name, to_jsonb(array(
       select jsonb_build_object('name', name, 'type', format_type(type, null), 'required', place <= pronargs - pronargdefaults)
       from unnest(proargnames, proargtypes::oid[]) with ordinality parameter(name, type, place) order by place
     )) as parameters
     from pg_proc fn
     where pronamespace = 'public'::regnamespace and prorettype = 'jsonb'::regtype
       and has_function_privilege($1, oid, 'execute')
       and not exists (select from pg_depend where objid = fn.oid and deptype = 'e')`,
    [role],
  );
  return new Map(functions.map((fn) => [fn.name, fn]));
}
