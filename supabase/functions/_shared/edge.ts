// What the Edge Functions need from Supabase's runtime. The local server supplies these itself.
import type { Call, Handler } from './call.ts';

declare const Deno: { env: { get(name: string): string | undefined }; serve(handler: Handler): unknown };

export function setting(name: string): string | undefined {
  return Deno.env.get(name) || undefined;
}

export function serve(handler: Handler): void {
  Deno.serve(handler);
}

export const callOverHttp: Call = async (name, args) => {
  const key = setting('SUPABASE_SERVICE_ROLE_KEY') ?? '';
  const response = await fetch(`${setting('SUPABASE_URL')}/rest/v1/rpc/${name}`, {
    method: 'POST',
    headers: { apikey: key, authorization: `Bearer ${key}`, 'content-type': 'application/json' },
    body: JSON.stringify(args),
  });
  const reply = await response.text();
  if (!response.ok) throw Object.assign(new Error(`${name} failed`), { code: `HTTP ${response.status}` });
  return JSON.parse(reply) as unknown;
};
