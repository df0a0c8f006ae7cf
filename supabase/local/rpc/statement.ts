import pg, { type QueryConfig } from 'pg';
import type { Caller } from '../auth/tokens.ts';
import { isStorableText } from '../http/read-json.ts';
import type { ApiFunction } from './catalogue.ts';
import { rpcError } from './rpc-error.ts';

const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;

/** PostgREST takes a number in quotes too. */
function asNumber(value: unknown): unknown {
  return typeof value === 'string' && /^-?\d+(\.\d+)?$/.test(value) ? Number(value) : value;
}

/** Checked here, because a failed cast would put the value in PostgreSQL's log. */
function fitsType(type: string, value: unknown): boolean {
  switch (type) {
    case 'text':
      return typeof value === 'string' && isStorableText(value);
    case 'uuid':
      return typeof value === 'string' && UUID.test(value);
    case 'boolean':
      return typeof value === 'boolean';
    case 'integer':
      return Number.isInteger(value) && Math.abs(Number(value)) < 2 ** 31;
    case 'bigint':
      return Number.isSafeInteger(value);
    case 'double precision':
      return Number.isFinite(value);
    default:
      return false;
  }
}

function argumentValue({ name, type }: ApiFunction['parameters'][number], given: unknown): unknown {
  const value = type === 'text' ? given : asNumber(given);
  if (value === null || fitsType(type, value)) return value;
  throw rpcError(400, 'PT400', 'invalid_argument', name);
}

/** One statement, and so one transaction, that takes the caller's role and makes the call. */
export function callStatement(fn: ApiFunction, args: Record<string, unknown>, claims: Caller): QueryConfig {
  const given = fn.parameters.filter(({ name }) => Object.hasOwn(args, name));
  const missing = fn.parameters.find((parameter) => parameter.required && !given.includes(parameter));
  if (missing || given.length < Object.keys(args).length) {
    const expected = fn.parameters.map(({ name }) => name).join(', ');
    throw rpcError(404, 'PGRST202', 'Could not find the function with these arguments', `${fn.name}(${expected})`);
  }
  const call = given.map(({ name, type }, index) => `${pg.escapeIdentifier(name)} => $${index + 3}::${type}`);
  return {
    name: `${fn.name} ${given.map((parameter) => fn.parameters.indexOf(parameter)).join()}`,
    text: `select public.${pg.escapeIdentifier(fn.name)}(${call.join(', ')})::text as result
           from set_config('role', $2, true) role, set_config('request.jwt.claims', $1, true) claims`,
    values: [
      JSON.stringify(claims),
      claims.role,
      ...given.map((parameter) => argumentValue(parameter, args[parameter.name])),
    ],
  };
}
