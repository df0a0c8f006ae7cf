import type * as z from 'zod/mini';
import { keptCodeStep, keptName } from './kept-sign-up.ts';
import { type Fields, useFields } from './use-fields.ts';

type Name = 'invitation' | 'name' | 'email' | 'password' | 'code';

/** The steps before a sign-in share their fields, so that moving between them loses nothing typed. */
export function useEntranceFields(schema: z.ZodMiniType<Partial<Record<Name, string>>>): Fields<Name> {
  const email = keptCodeStep()?.email ?? '';
  return useFields('entrance', schema, { invitation: '', name: keptName(email), email, password: '', code: '' });
}
