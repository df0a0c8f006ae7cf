// A phone may reload this page while its owner fetches a code from their mail. No password is ever kept here.
import * as z from 'zod/mini';

const STEP_KEY = 'samen-code-step';
const nameKey = (email: string): string => `samen-name:${email}`;

const codeStep = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('confirm'), email: z.string(), intro: z.enum(['signedUp', 'unconfirmed']) }),
  z.object({ kind: z.literal('recover'), email: z.string(), intro: z.enum(['mailed', 'filed', 'typeCode']) }),
]);

type CodeStep = z.infer<typeof codeStep>;
export type Step = CodeStep | { kind: 'signUp' | 'signIn' | 'forgot' };
export type StepOf<Kind> = Extract<CodeStep, { kind: Kind }>;

function keep(key: string, value: string | null): void {
  try {
    if (value === null) sessionStorage.removeItem(key);
    else sessionStorage.setItem(key, value);
  } catch {
    // Storage is blocked, so a reload starts at the first form.
  }
}

export function keepCodeStep(step: CodeStep | null): void {
  keep(STEP_KEY, step && JSON.stringify(step));
}

export function keptCodeStep(): CodeStep | undefined {
  try {
    return codeStep.parse(JSON.parse(sessionStorage.getItem(STEP_KEY) ?? ''));
  } catch {
    return undefined;
  }
}

/** Keeps the name typed at sign-up until a profile holds it. */
export function keepName(email: string, name: string | null): void {
  keep(nameKey(email), name);
}

export function keptName(email: string): string {
  try {
    return sessionStorage.getItem(nameKey(email)) ?? '';
  } catch {
    return '';
  }
}
